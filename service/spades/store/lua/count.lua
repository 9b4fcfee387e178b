#!lua flags=allow-oom
-- Adds ARGV[1] to the counter KEYS[1], whose window lasts ARGV[2] ms. Returns {count, ms left}.
-- A full Redis allows it, or nobody could list the games in order to delete some.

local count = redis.call('INCRBY', KEYS[1], ARGV[1])
-- LT starts a window, and cuts short one that was set before Redis's clock stepped back.
redis.call('PEXPIRE', KEYS[1], ARGV[2], 'LT')
return {count, redis.call('PTTL', KEYS[1])}
