package parallel

import (
	"sync"
	"syscall/js"
	"time"
)

// In a browser nothing interrupts a goroutine, and messages come only while every goroutine
// is waiting. So one that has had its turn waits for a message that it sends to itself. A
// timer would do too, but browsers make that last at least 4 ms.

const turn = 8 * time.Millisecond

var (
	turnBegan = time.Now()
	waiting   []chan struct{} // in the order of their messages; there is only one thread
	loopback  = sync.OnceValue(func() js.Value {
		channel := js.Global().Get("MessageChannel").New()
		channel.Get("port1").Set("onmessage", js.FuncOf(func(js.Value, []js.Value) any {
			close(waiting[0])
			waiting = waiting[1:]
			return nil
		}))
		return channel.Get("port2")
	})
)

// Yield lets other goroutines, timers and the browser's messages through, if they have been held up for a turn.
func Yield() {
	if time.Since(turnBegan) < turn {
		return
	}
	resumed := make(chan struct{})
	waiting = append(waiting, resumed)
	loopback().Call("postMessage", nil)
	<-resumed
	turnBegan = time.Now()
}
