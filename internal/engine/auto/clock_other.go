//go:build !linux && !darwin

package auto

import "time"

func processorTime() time.Duration { return 0 }
