#!lua
-- Adds the request ARGV[1] to those asked (KEYS[3]), unless it is answered (KEYS[2]) or its game (KEYS[1]) is
-- gone. They are kept for ARGV[2] ms, or with 0 for good. The game ARGV[3] joins the queue KEYS[4], whose name
-- ARGV[4] joins the set KEYS[5], and workers are told on the channel ARGV[5].

if redis.call('EXISTS', KEYS[1]) == 0 or redis.call('ZRANGE', KEYS[2], ARGV[1], ARGV[1], 'BYSCORE')[1] then
  return
end
local now = digits(clock())
redis.call('ZADD', KEYS[3], 'NX', now, ARGV[1])
if ARGV[2] ~= '0' then
  redis.call('PEXPIRE', KEYS[3], ARGV[2])
end

-- NX, or this would end the lease of a worker that is on it.
if redis.call('ZADD', KEYS[4], 'NX', now, ARGV[3]) == 1 then
  redis.call('ZADD', KEYS[5], 0, ARGV[4])
  publish(ARGV[5], ARGV[4] .. ' ' .. now)
end
