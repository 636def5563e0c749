# Docker restarts a container within a minute, and Discord allows 1,000 logins a day.
# So a start that follows the last by under two minutes waits for two.
trap 'exit 0' TERM INT
if [ -n "$(find .started -mmin -2 2>/dev/null)" ]; then
    echo "Holecard last started moments ago, so it waits two minutes."
    sleep 120 &
    wait $!
fi
touch .started
exec holecard run --wait
