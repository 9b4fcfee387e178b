#!lua flags=allow-oom
-- Drops the notice KEYS[2], and its id ARGV[1] from the outbox KEYS[1].

redis.call('ZREM', KEYS[1], ARGV[1])
redis.call('DEL', KEYS[2])
