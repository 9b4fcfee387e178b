#!lua
-- Adds the review ARGV[1] to those asked for (KEYS[3]), unless it is done (KEYS[2]) or its game (KEYS[1]) is gone.
-- The game ARGV[2] joins the queue KEYS[4], and workers are told on the channel ARGV[3] of that queue, ARGV[4].

if redis.call('EXISTS', KEYS[1]) == 0 or redis.call('ZRANGE', KEYS[2], ARGV[1], ARGV[1], 'BYSCORE')[1] then
  return
end
local now = digits(clock())
redis.call('ZADD', KEYS[3], 'NX', now, ARGV[1])

-- NX, or this would end the lease of a worker that is on it.
local news = ARGV[4] .. ' ' .. now
if redis.call('ZADD', KEYS[4], 'NX', now, ARGV[2]) == 1 then
  redis.call('ZADD', KEYS[5], 0, ARGV[4])
  publish(ARGV[3], news)
end
