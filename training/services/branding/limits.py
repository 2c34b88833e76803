"""Apart from `logos`, so that a web process loads Pillow only when someone uploads one."""

MAX_MEGABYTES = 2
MAX_BYTES = MAX_MEGABYTES * 1024 * 1024
MAX_SIDE = 4000
