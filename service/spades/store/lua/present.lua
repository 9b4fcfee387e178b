#!lua flags=allow-oom
-- Counts ARGV[1] as present in the set KEYS[1] for ARGV[2] ms, and keeps the set for ARGV[3] ms.
-- It takes the place of the member ARGV[6], if there is one.
-- Unless that only makes a presence last longer, it sends ARGV[5] on the channel ARGV[4].

local now = clock()
-- The 64 that lapsed last are kept.
for _, gone in ipairs(redis.call('ZRANGE', KEYS[1], now, '-inf', 'BYSCORE', 'REV', 'LIMIT', 64, -1)) do
  redis.call('ZREM', KEYS[1], gone)
end

local old, new = tonumber(redis.call('ZSCORE', KEYS[1], ARGV[1])), now + ARGV[2]
redis.call('ZADD', KEYS[1], digits(new), ARGV[1])
redis.call('PEXPIRE', KEYS[1], ARGV[3])
if redis.call('ZREM', KEYS[1], ARGV[6]) == 1 or not old or old <= now or new < old then
  publish(ARGV[4], ARGV[5])
end
