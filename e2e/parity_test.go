package e2e

import (
	"encoding/json"
	"testing"

	"github.com/google/go-cmp/cmp"

	"loremaster/internal/booktest"
	"loremaster/rules/tool"
)

func TestEveryToolAnswersAsItDoesNatively(t *testing.T) {
	short(t)
	t.Parallel()
	count := booktest.Sample(5, 1000)
	p, engine := open(t, ""), *booktest.Engine(t)
	engine.BaseURL = p.site.URL
	for _, each := range engine.Offered() {
		queries := booktest.Questions(t, engine, each, count)
		const batch = 100
		for start := 0; start < len(queries); start += batch {
			compareAnswers(p, &engine, each.Name, queries[start:min(start+batch, len(queries))])
		}
	}
}

func compareAnswers(p *tab, engine *tool.Engine, name string, queries []string) {
	replies := eval[[]string](p, `import("./loremaster/engine.js").then(({ask}) =>
		Promise.all(%s.map(query => ask({tool: %s, query, format: "json"})
			.then(reply => JSON.stringify(reply.answer ?? reply.refusal)))))`, queries, name)
	for i, query := range queries {
		answer, _ := engine.AskLink(name + "?" + query)
		native, err := json.Marshal(answer)
		var want, got any
		if err != nil || json.Unmarshal(native, &want) != nil || json.Unmarshal([]byte(replies[i]), &got) != nil ||
			!cmp.Equal(got, want) {
			p.t.Errorf("%s?%s (%v; -native +browser):\n%.1500s", name, query, err, cmp.Diff(want, got))
			return
		}
	}
}
