#!lua flags=allow-oom
-- Takes the earliest due member of the queue KEYS[1], by moving its time ARGV[1] ms ahead. An empty queue's
-- name, ARGV[2], leaves the set KEYS[2].
-- Returns {TIME, the time of what is first after that or false, the member or false, its new time}.

local now, time = clock()
local until_ = digits(now + ARGV[1])

local member = redis.call('ZRANGE', KEYS[1], '-inf', digits(now), 'BYSCORE', 'LIMIT', 0, 1)[1] or false
if member then
  redis.call('ZADD', KEYS[1], until_, member)
end
local next_at = redis.call('ZRANGE', KEYS[1], 0, 0, 'WITHSCORES')[2] or false
if not next_at then
  redis.call('ZREM', KEYS[2], ARGV[2])
end
return {time, next_at, member, until_}
