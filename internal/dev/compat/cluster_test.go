package compat

import (
	"maps"
	"strings"

	"github.com/nats-io/nats.go"
)

// runCluster runs a coordinator and a worker. Beside the report, it gives the order and
// the answer that passed between them for the first batch.
func (sh *shell) runCluster(args []string) result {
	t := sh.t
	coordinator := sh.start(append(args, "--listen", "127.0.0.1:0"))
	address := coordinator.stderr.await(t, `nats://127\.0\.0\.1:\d+\s`)
	conn, err := nats.Connect(address, nats.Timeout(patience))
	check(t, err)
	defer conn.Close()
	streams, err := conn.JetStream(nats.MaxWait(patience))
	check(t, err)

	// With no worker yet, the order stays in its stream.
	var order *nats.RawStreamMsg
	waitFor(t, "an order in LIFE_ORDERS", func() bool {
		order, err = streams.GetLastMsg("LIFE_ORDERS", "life.orders.*.0.0")
		return err == nil
	})
	session := strings.Split(order.Subject, ".")[2]
	answers, err := conn.SubscribeSync("life.results." + session)
	check(t, err)
	_, err = streams.StreamInfo("LIFE_RESULTS")
	check(t, err)
	_, err = streams.ConsumerInfo("LIFE_ORDERS", "workers")
	check(t, err)

	worker := sh.start([]string{"worker", "--cluster", address})
	defer worker.Process.Kill() //nolint:errcheck // it may have ended already
	messages := facts{}
	messages.addObject(t, "order.", string(order.Data), nil)
	for !covers(messages["answer.batch"], messages["order.batch"]) {
		answer, err := answers.NextMsg(patience)
		check(t, err)
		messages.addObject(t, "answer.", string(answer.Data), nil)
	}
	r := sh.resultOf(coordinator)
	maps.Copy(r.facts, messages)
	return r
}
