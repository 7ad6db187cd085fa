package e2e

import (
	"bytes"
	"compress/gzip"
	"maps"
	"net/http"
	"net/http/httptest"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"
)

// behind serves a site again, through a handler that stands for the line to it.
func (s *site) behind(t testing.TB, line http.HandlerFunc) *site {
	server := httptest.NewServer(line)
	t.Cleanup(server.Close)
	return &site{URL: server.URL + subPath, Out: s.Out, server: server}
}

// slowLine is one connection of 1.6 Mbit/s, with 150 ms there and back, to a host that compresses text.
func slowLine(s *site) http.HandlerFunc {
	const latency, packet, packetsPerSecond = 150 * time.Millisecond, 4000, 50
	var wire sync.Mutex
	return func(w http.ResponseWriter, r *http.Request) {
		reply := httptest.NewRecorder()
		s.ServeHTTP(reply, r)
		maps.Copy(w.Header(), reply.Header())
		body := reply.Body.Bytes()
		if !strings.HasSuffix(r.URL.Path, ".gz") {
			body = gzipped(body)
			w.Header().Set("Content-Encoding", "gzip")
		}
		w.Header().Set("Content-Length", strconv.Itoa(len(body)))
		time.Sleep(latency)
		w.WriteHeader(reply.Code)
		for part := range slices.Chunk(body, packet) {
			wire.Lock()
			time.Sleep(time.Second * time.Duration(len(part)) / packet / packetsPerSecond)
			wire.Unlock()
			w.Write(part)
			http.NewResponseController(w).Flush()
		}
	}
}

func gzipped(content []byte) []byte {
	var packed bytes.Buffer
	writer := gzip.NewWriter(&packed)
	_, _ = writer.Write(content) // a buffer takes every write
	writer.Close()
	return packed.Bytes()
}

func TestALinkShowsItsQuestionAndTableBeforeTheModuleComes(t *testing.T) {
	whole := books(t)
	arrives := make(chan struct{})
	letThrough := sync.OnceFunc(func() { close(arrives) })
	defer letThrough()
	s := whole.behind(t, func(w http.ResponseWriter, r *http.Request) {
		if strings.Contains(r.URL.Path, ".wasm") {
			<-arrives
		}
		whole.ServeHTTP(w, r)
	})
	shows := func(p *tab, text string) {
		p.until(`document.querySelector(".widget-waiting")?.textContent.includes(%s)`, text)
	}
	p := s.open(t, "tools/initiative/?force=wolf&role=attacker")
	shows(p, "Force: Clan Wolf")
	shows(p.visit("tools/table/?name=Sky&dice=1D2&rows=1:Clear%7C2:Rain%5C!snow"), "Rain|snow")
	shows(p.visit("tools/table/?id=scenario-type&seed=a"), "16.7%")
	p.until(`document.querySelector(".widget-waiting progress") && !document.querySelector("#result").firstChild`)
	letThrough()
	p.wait("#result .headline").wantCount(".widget-waiting", 0)
}

// BenchmarkSlowLine times a roll's link in a new profile, until its table shows and until its result does.
func BenchmarkSlowLine(b *testing.B) {
	s := books(b).behind(b, slowLine(books(b)))
	var untilTable, untilResult []float64
	for b.Loop() {
		p := s.open(b, "loremaster/icon.svg").expectError("favicon").settle().visit("tools/table/?id=star-type&seed=a")
		untilTable = append(untilTable, eval[float64](p.until(`document.querySelector(".widget table")`), "performance.now()"))
		untilResult = append(untilResult, eval[float64](p.until(`document.querySelector("#result").firstChild`), "performance.now()"))
	}
	report(b, untilResult)
	slices.Sort(untilTable)
	b.ReportMetric(untilTable[len(untilTable)/2], "ms/table")
}
