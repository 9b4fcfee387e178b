#!lua
-- Takes the request ARGV[1] off those asked (KEYS[2]), and keeps its answer ARGV[2], if any, in KEYS[1]: for
-- ARGV[3] ms, or with 0 for good. One that is not asked any more has been answered by another worker, or has
-- lapsed or gone with its game. Whoever waits is woken by ARGV[5] on the channel ARGV[4].

if redis.call('ZREM', KEYS[2], ARGV[1]) == 0 then
  return
end
if ARGV[2] ~= '' then
  redis.call('ZADD', KEYS[1], ARGV[1], ARGV[2])
  if ARGV[3] ~= '0' then
    redis.call('PEXPIRE', KEYS[1], ARGV[3])
  end
end
publish(ARGV[4], ARGV[5])
