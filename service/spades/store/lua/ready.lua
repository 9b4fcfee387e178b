#!lua flags=allow-oom
-- Writes nothing. But it does not say so, and is therefore refused wherever a commit would be: by a replica, by a
-- Redis that is loading or older than 7.0, and for a user who may not run scripts. A full Redis can still be read.

return 1
