#!lua
-- Adds ARGV[1] to the counter KEYS[1], whose window lasts ARGV[2] ms. Returns {count, ms left}.

local count = redis.call('INCRBY', KEYS[1], ARGV[1])
redis.call('PEXPIRE', KEYS[1], ARGV[2], 'NX')
return {count, redis.call('PTTL', KEYS[1])}
