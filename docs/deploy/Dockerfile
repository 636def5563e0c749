# Built from the top of the checkout: see compose.yaml.
FROM python:3.13-slim

COPY pyproject.toml README.md /src/
COPY bot /src/bot
COPY cogs /src/cogs
COPY data /src/data
RUN pip install --no-cache-dir "/src[fast]" \
    && rm -r /src \
    && useradd --system --uid 10001 holecard \
    && install -d -o holecard -m 700 /data
COPY docs/deploy/start.sh /usr/local/bin/start.sh

USER holecard
WORKDIR /data
VOLUME /data
ENV HOLECARD_DATABASE=/data/holecard.db PYTHONUNBUFFERED=1
CMD ["sh", "/usr/local/bin/start.sh"]
