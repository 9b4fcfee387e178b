#!lua flags=allow-oom
-- Drops the pending webhook KEYS[2], and its id ARGV[1] from the outbox KEYS[1]. Returns 1 if the id was there.

redis.call('DEL', KEYS[2])
return redis.call('ZREM', KEYS[1], ARGV[1])
