#!lua flags=allow-oom
-- Takes the earliest due member of the set KEYS[1], by moving its time ARGV[1] ms ahead.
-- Returns {TIME, the time of what is first after that or false, the member or false, its new time}.

local now, time = clock()
local until_ = digits(now + ARGV[1])

local member = redis.call('ZRANGE', KEYS[1], '-inf', now, 'BYSCORE', 'LIMIT', 0, 1)[1] or false
if member then
  redis.call('ZADD', KEYS[1], until_, member)
end
return {time, redis.call('ZRANGE', KEYS[1], 0, 0, 'WITHSCORES')[2] or false, member, until_}
