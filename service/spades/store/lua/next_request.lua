#!lua flags=allow-oom
-- Returns the request that has waited longest in KEYS[1]. With none, the game ARGV[1] leaves the queue KEYS[2].

local first = redis.call('ZRANGE', KEYS[1], 0, 0)[1] or false
if not first then
  redis.call('ZREM', KEYS[2], ARGV[1])
end
return first
