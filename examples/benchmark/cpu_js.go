package main

import "time"

// cpuTime is unknown to a page, whose table leaves it out.
func cpuTime() (time.Duration, error) { return 0, nil }
