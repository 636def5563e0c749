# docker compose -f docs/deploy/compose.yaml up -d --build
name: holecard

services:
  holecard:
    build:
      context: ../..
      dockerfile: docs/deploy/Dockerfile
    env_file: ../../.env
    environment:
      HOLECARD_DATABASE: /data/holecard.db
    volumes:
      - data:/data
    restart: unless-stopped # start.sh spaces the restarts out.
    stop_grace_period: 20s
    logging:
      driver: local

volumes:
  data:
