#!lua flags=allow-oom
-- Moves job ARGV[1] of the queue KEYS[1] from the time ARGV[2] to ARGV[3], or with no ARGV[3] drops it;
-- unless a commit has given it another time.

if tonumber(redis.call('ZSCORE', KEYS[1], ARGV[1])) ~= tonumber(ARGV[2]) then
  return
elseif ARGV[3] then
  redis.call('ZADD', KEYS[1], ARGV[3], ARGV[1])
else
  redis.call('ZREM', KEYS[1], ARGV[1])
end
