#!lua flags=allow-oom
-- Counts ARGV[1] as present in the set KEYS[1] for ARGV[2] ms, and keeps the set for ARGV[3] ms.
-- Unless that only makes a presence last longer, it sends ARGV[5] on the channel ARGV[4].

local time = redis.call('TIME')
local now = time[1] * 1000 + math.floor(time[2] / 1000)
for _, gone in ipairs(redis.call('ZRANGE', KEYS[1], '-inf', now, 'BYSCORE')) do
  redis.call('ZREM', KEYS[1], gone)
end

local old, new = tonumber(redis.call('ZSCORE', KEYS[1], ARGV[1])), now + ARGV[2]
redis.call('ZADD', KEYS[1], string.format('%d', new), ARGV[1])
redis.call('PEXPIRE', KEYS[1], ARGV[3])
if (not old or new < old) and type(redis.pcall('SPUBLISH', ARGV[4], ARGV[5])) == 'table' then
  redis.pcall('PUBLISH', ARGV[4], ARGV[5])
end
