#!lua
-- Puts the answer ARGV[2] in KEYS[1] for ARGV[3] ms, if the question ARGV[1] is still there.
-- Whoever waits is woken by ARGV[5] on the channel ARGV[4].

if redis.call('GET', KEYS[1]) == ARGV[1] then
  redis.call('SET', KEYS[1], ARGV[2], 'PX', ARGV[3])
  publish(ARGV[4], ARGV[5])
end
