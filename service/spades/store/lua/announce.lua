#!lua flags=allow-oom
-- Sends ARGV[1] on the channel KEYS[1], by whichever kind of pub/sub there is.

if type(redis.pcall('SPUBLISH', KEYS[1], ARGV[1])) == 'table' then
  redis.call('PUBLISH', KEYS[1], ARGV[1])
end
