// Package cluster spreads a job's batches over machines, through NATS JetStream. It
// is the only user of NATS.
//
// The coordinator alone knows what is done. It keeps a few orders for each worker in
// a work queue, takes each batch's first result and drops any other, and puts back
// an order that has vanished without one. So nothing rests on the server's keeping
// a message, or delivering it only once.
package cluster

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"fmt"
	"io"
	"time"

	"lifelab.example/life/internal/experiment/job"
)

// protocol changes with the messages, and whenever a release would give a batch another result.
const protocol = 1

const (
	orderStream, orderSubjects   = "LIFE_ORDERS", "life.orders."
	resultStream, resultSubjects = "LIFE_RESULTS", "life.results."
	workerConsumer               = "workers"
	// refusalSubjects are in no stream. On them a worker says that the server would not take its answer.
	refusalSubjects = "life.refusals."
)

const (
	// An order goes to another worker after ackWait without a sign of life.
	ackWait, heartbeat = 5 * time.Second, time.Second
	// requestTimeout bounds each request to the server.
	requestTimeout = 5 * time.Second
	// maxAge clears away what a killed coordinator leaves, if no other comes to do that.
	maxAge = time.Hour
	// An order that maxDeliveries workers have taken without answering counts as one failure.
	// The job ends when a batch has had maxFailures.
	maxDeliveries, maxFailures = 4, 3
	// overhead is room, in a message, for its subject and headers.
	overhead = 1024
	// maxMessage bounds what a message may unpack to.
	maxMessage = 64 << 20
)

// An order is all that a worker needs for one batch.
type order struct {
	Protocol int             `json:"protocol"`
	Session  string          `json:"session"` // one run of a coordinator
	Kind     string          `json:"kind"`
	Settings json.RawMessage `json:"settings"`
	Batch    job.Batch       `json:"batch"`
}

// subject is unique to a session and a batch, so the server keeps one order for each.
func (o order) subject() string {
	return fmt.Sprintf("%s%s.%d.%d", orderSubjects, o.Session, o.Batch.Series, o.Batch.First)
}

// An answer has a result, or says why there is none.
type answer struct {
	Batch  job.Batch       `json:"batch"`
	Worker string          `json:"worker"`
	Result json.RawMessage `json:"result,omitempty"`
	Error  string          `json:"error,omitempty"`
	// Refused says that the worker has left the order for others.
	Refused bool `json:"refused,omitempty"`
	// OutOfMemory says that the worker's memory was too small even to begin.
	OutOfMemory bool `json:"unfit,omitempty"`
}

func (a answer) complaint() string { return fmt.Sprintf("worker %.60s: %.300s", a.Worker, a.Error) }

// An answer that is too large for one message is sent in parts, with these headers.
const answerHeader, partHeader, partsHeader = "Life-Answer", "Life-Part", "Life-Parts"

// pack writes JSON, and compresses it if it is long.
func pack(message any) ([]byte, error) {
	const short = 16 << 10
	text, err := json.Marshal(message)
	if err != nil || len(text) < short {
		return text, err
	}
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	_, _ = w.Write(text) // a Buffer does not fail
	err = w.Close()
	return packed.Bytes(), err
}

// unpack reads what pack wrote.
func unpack(data []byte, message any) (err error) {
	var text io.Reader = bytes.NewReader(data)
	if !bytes.HasPrefix(data, []byte("{")) {
		if text, err = gzip.NewReader(text); err != nil {
			return err
		}
	}
	return json.NewDecoder(io.LimitReader(text, maxMessage)).Decode(message)
}
