#!lua
-- Leaves the question ARGV[1] in KEYS[2] for ARGV[2] ms, unless its game (KEYS[1]) is gone or it is answered:
-- an answer starts with its question. The game ARGV[3] joins the queue KEYS[3], and workers are told on the
-- channel ARGV[4] of that queue, ARGV[5].

local held = redis.call('GET', KEYS[2]) or ''
if redis.call('EXISTS', KEYS[1]) == 0 or (#held > #ARGV[1] and held:sub(1, #ARGV[1]) == ARGV[1]) then
  return
end
local now = digits(clock())
redis.call('SET', KEYS[2], ARGV[1], 'PX', ARGV[2])
redis.call('ZADD', KEYS[3], now, ARGV[3])
redis.call('ZADD', KEYS[4], 0, ARGV[5])
publish(ARGV[4], ARGV[5] .. ' ' .. now)
