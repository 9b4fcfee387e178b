#!lua
-- Takes the review ARGV[1] off those asked for (KEYS[2]), and keeps its record ARGV[2], if any, in KEYS[1].
-- One that is not asked for any more has been done by another worker, or has gone with its game.
-- Whoever waits is woken by ARGV[4] on the channel ARGV[3].

if redis.call('ZREM', KEYS[2], ARGV[1]) == 1 and ARGV[2] ~= '' then
  redis.call('ZADD', KEYS[1], ARGV[1], ARGV[2])
  publish(ARGV[3], ARGV[4])
end
