#!/bin/sh
# Starts the compose file's Redis, set up as `spades serve` sets up its own. docs/redis.md explains both.
set -eu

# Half of what the API and the worker leave, since Redis can double while it rewrites its file.
default_max_memory() {
  mib=$(awk '/^MemTotal:/ { print int($2 / 1024) }' /proc/meminfo)
  for file in /sys/fs/cgroup/memory.max /sys/fs/cgroup/memory/memory.limit_in_bytes; do
    limit=$(cat "$file" 2>/dev/null) || continue
    if [ "$limit" != max ] && [ $((limit / 1048576)) -lt "$mib" ]; then mib=$((limit / 1048576)); fi
  done
  echo "$((mib > 576 ? (mib - 512) / 2 : 32))mb"
}

# An erased name stays in the append-only file until that is rewritten.
rewrite_every_six_hours() {
  while true; do
    until redis-cli -e bgrewriteaof >/dev/null 2>&1; do sleep 10; done
    sleep 21600
  done
}

# Redis knows 2GB, but not 2 GiB.
max_memory=$(echo "${SPADES_REDIS_MAX_MEMORY:-}" | tr -d ' \riI')

rewrite_every_six_hours &
# A move is on disk before it is acknowledged, and no game is ever evicted.
exec redis-server --appendonly yes --appendfsync always --protected-mode no \
  --maxmemory "${max_memory:-$(default_max_memory)}" --maxmemory-policy noeviction
