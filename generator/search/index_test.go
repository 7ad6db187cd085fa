package search

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"loremaster/generator/output"
)

var (
	tactics  = &Shelf{Book: "Tactics", Game: "Tanks", Kind: "Rule", Weight: 1}
	charts   = &Shelf{Book: "Tactics", Game: "Tanks", Kind: "Table", Weight: 0.9}
	campaign = &Shelf{Book: "Campaign", Game: "Knights", Kind: "Rule", Weight: 1}
)

func sample() []output.File {
	var docs []*Document
	add := func(shelf *Shelf, address, title, text string, nicknames ...string) {
		docs = append(docs, &Document{Shelf: shelf, Address: address, Title: title, Text: text, Nicknames: nicknames})
	}
	add(tactics, "as7-k", "AS7-K", "A refit of the AS7-D. The AS7-D is older, and the JR7-D is lighter than the AS7-D.")
	add(tactics, "as7-d", "AS7-D", "An assault design.")
	add(tactics, "jr7-d", "JR7-D", "A light design.")
	add(tactics, "71st", "Seventy-first Mechanized Cavalry", "Rides at dawn.")
	add(tactics, "1st", "First Mechanized Cavalry", "Rides at dusk.")
	add(tactics, "666th", "666th Assault", "Rides at night.")
	add(tactics, "timber-wolf", "Timber Wolf", "A heavy ’Mech.", "Mad Cat")
	add(tactics, "horses", "Hell’s Horses", "Their honor is in their armored infantry.")
	add(tactics, "jaeger", "Jägermech", "Straße, Æther and l'attaque.")
	add(tactics, "rating", "Engine rating", "Multiply the tons.")
	add(charts, "rat", "Assignment", "Roll for a design.")
	add(tactics, "mapsheets", "Mapsheets", "Use one for every four units. Units may go off-map.")
	add(tactics, "move", "移動", "部隊は毎ターン移動できます。")
	add(tactics, "fire", "射撃", "動く目標を射撃する。")
	add(tactics, "russian", "Стрельба", "Модификаторы дальности.")
	add(tactics, "korean", "사격", "사거리에 따라 다릅니다.")
	add(tactics, "thai", "Thai", "กฎการเคลื่อนที่ของหน่วย")
	add(tactics, "scanning", "Scanning", "Scan a blip. A scan needs a card, and each scan is free.")
	add(tactics, "scan", "Scan", "See above.")
	add(tactics, "veterans", "Veterans", "Experience, experience and more experience.")
	add(campaign, "ranks", "Ranks", strings.Repeat("Filler words stand here. ", 20)+"A unit gains experience in battle.")
	add(tactics, "constructor", "Constructor", "The __proto__ of toString.")
	for i := range 3000 { // enough for many shards
		add(charts, fmt.Sprint("filler-", i), fmt.Sprintf("Filler %c%c%dq", 'a'+i%26, 'a'+i/26%26, i), "Nothing of note.")
	}
	return Index(docs, []Synonym{{Typed: "RAT", Meant: "assignment"}, {Typed: "board game map", Meant: "mapsheet"}})
}

func TestFirstResult(t *testing.T) {
	cases := strings.Split(
		`AS7-D=as7-d|as7d=as7-d|as7 d=as7-d|AS7–K=as7-k|jr7d=jr7-d|71st=71st|seventy-first=71st|seventy fir=71st|71=71st|`+
			`1st cavalry=1st|first mechanised=1st|six hundred and sixty-sixth=666th|666=666th|mad cat=timber-wolf|madcat=timber-wolf|`+
			`timberwolf=timber-wolf|timber wolves=timber-wolf|heavy mech=timber-wolf|hells horses=horses|hell's horse=horses|`+
			`honour=horses|armoured=horses|jagermech=jaeger|Ja`+"\u0308"+`germech=jaeger|strasse aether=jaeger|attaque=jaeger|`+
			`RAT=rat|rats=rat|engine ratings=rating|map sheet=mapsheets|offmap=mapsheets|board game maps=mapsheets|`+
			`how many mapsheets do I need?=mapsheets|maps=mapsheets|timb wol=timber-wolf|mapshets=mapsheets|napsheets=mapsheets|`+
			`mapsehets=mapsheets|mapsheetts=mapsheets|mapshwe=mapsheets|mapshiits=mapsheets|移動=move|射撃=fire|毎ターン=move|стрельба=russian|`+
			`модификатор=russian|사거리=korean|เคลื่อนที่=thai|`+
			`ＡＳ７－Ｄ=as7-d|scan=scan|scanning=scanning|constructor=constructor|__proto__=constructor`,
		"|",
	)
	var queries, want []string
	for _, each := range cases {
		query, address, _ := strings.Cut(each, "=")
		queries, want = append(queries, query), append(want, address)
	}
	for i, answer := range ask(t, sample(), requestsFor(queries...)...) {
		if got := answer.addresses(); len(got) == 0 || got[0] != want[i] {
			t.Errorf("%q finds %v; want %s first", queries[i], got, want[i])
		}
	}
}

func TestGameAndFilters(t *testing.T) {
	answers := ask(
		t,
		sample(),
		request{Text: "experience"},
		request{Text: "experience", Game: "Knights"},
		request{
			Text: "veterans",
			Game: "Knights",
		},
		request{Text: "experience", Book: "Campaign"},
		request{Text: "design", Kind: "Table"},
	)
	for i, want := range [][]string{{"veterans", "ranks"}, {"ranks", "veterans"}, {"veterans"}, {"ranks"}, {"rat"}} {
		if diff := cmp.Diff(want, answers[i].addresses()); diff != "" {
			t.Errorf("request %d:\n%s", i, diff)
		}
	}
}

func TestMarks(t *testing.T) {
	answers := ask(t, sample(), requestsFor("gains experiance", "71st cavalry", "移動")...)
	got := []string{
		answers[0].Results[0].Excerpt.String(),
		answers[1].Results[0].Title.String(),
		answers[2].Results[0].Excerpt.String(),
	}
	want := []string{"A unit [gains] [experience] in battle.", "[Seventy-first] Mechanized [Cavalry]", "部隊は毎ターン[移動]できます。"}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestBadQueries(t *testing.T) {
	answers := ask(
		t,
		sample(),
		requestsFor(
			"",
			`.*[(\^$`,
			strings.Repeat("scan ", 5000),
			strings.Repeat("x", 50_000),
			"<b>scan</b>",
			"mapshts",
			"scan zzzzqq",
		)...)
	for i, ok := range []bool{
		answers[0].Words == 0 && answers[0].Total == 0,
		answers[1].Words == 0 && answers[1].Total == 0,
		answers[2].Shortened && answers[2].Total == 2,
		answers[3].Shortened && answers[3].Total == 0,
		slices.Contains(answers[4].addresses(), "scan"),
		answers[5].Total == 0 && slices.Contains(answers[5].Suggestions, "mapsheets"),
		answers[6].Total == 2 && slices.Equal(answers[6].Absent, []string{"zzzzqq"}),
	} {
		if !ok {
			t.Errorf("query %d gives %+v", i, answers[i])
		}
	}
}

func TestEmptyIndex(t *testing.T) {
	if got := ask(t, Index(nil, nil), request{Text: "anything else"})[0]; got.Total != 0 {
		t.Errorf("an empty index finds %+v", got)
	}
}

func rendered(t testing.TB, files []output.File) map[string]string {
	t.Helper()
	contents := map[string]string{}
	for _, file := range files {
		var out bytes.Buffer
		if err := file.Render(&out); err != nil {
			t.Fatal(err)
		}
		contents[file.Path] = out.String()
	}
	return contents
}

func TestSameBytesEveryTime(t *testing.T) {
	if !cmp.Equal(rendered(t, sample()), rendered(t, sample())) {
		t.Error("two indexes of the same documents differ")
	}
}

func FuzzIndex(f *testing.F) {
	for _, seed := range []string{"Hell's Horses", "AS7-D", "one hundred and first", "移動ー", "\u0301'\xff-\u00ad",
		"ﷺ ½ ①", "a\tb\nc"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		files := Index([]*Document{{Shelf: tactics, Title: text, Text: text, Where: text}}, []Synonym{{Typed: text, Meant: "x"}})
		if shard := rendered(t, files)[Folder+"text-0.txt"]; strings.Count(shard, "\n") != 2 || strings.Count(shard, "\t") != 5 {
			t.Errorf("the text broke out of its fields: %q", shard)
		}
	})
}
