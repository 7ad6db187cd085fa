package attack_test

import (
	"encoding/json"
	"reflect"
	"strconv"
	"strings"
	"testing"

	"loremaster/internal/booktest"
	"loremaster/rules/attack"
	"loremaster/rules/book"
	"loremaster/rules/tool"
	"loremaster/rules/view"
)

// excerpted returns an engine that answers as the record sheet's page does.
func excerpted(t *testing.T) *tool.Engine {
	engine, sheet := *booktest.Engine(t), attack.SheetTool
	whole := engine.Book
	engine.Book = sheet.OpenExcerpt(whole.Kinds(), func(file string, kind book.Kind) []book.Record {
		if part, isPart := strings.CutPrefix(file, sheet.File(kind)+"-"); isPart {
			number, _ := strconv.Atoi(part)
			return sheet.Excerpt.Part(whole, number)
		}
		if file == string(kind) {
			return whole.Records(kind)
		}
		return sheet.Excerpt.Records(whole, kind)
	})
	return &engine
}

func TestTheSheetsExcerptGivesTheWholeBooksAnswers(t *testing.T) {
	whole, page := booktest.Engine(t), excerpted(t)
	queries := booktest.Questions(t, *whole, attack.SheetTool, booktest.Sample(60, 2000))
	for _, unit := range book.All[*book.Unit](whole.Book) {
		const firing = "&realistic-movement=yes&force=horses-beta&range=3&do=fire&do.weapons=1"
		queries = append(queries, tool.Query("mech", unit.Name)+firing)
	}
	for _, formation := range book.All[*book.Formation](whole.Book) {
		query := "mech=Kodiak&range=3&fire=1&sheet=fire&enemy=" + formation.ID + "&force=" + formation.ID
		queries = append(queries, query, query+"&sheet=edit")
	}
	for _, action := range []string{"fall", "damage&do.at=CT&do.amount=50&rolled=8", "strike&do.blow=kick-ll&rolled=12"} {
		queries = append(queries, "mech=Mad+Cat&sheet=edit&do="+action)
	}
	queries = append(queries, "mech=Elemental&range=1&do=fire&rolled=12")
	queries = append(queries, "mech=Goliath&sheet=heat&do=incoming&do.amount=5&do.table=punch")
	for _, query := range queries {
		var shown [2]any
		for i, engine := range []*tool.Engine{whole, page} {
			answer, err := engine.AskLink("record-sheet?" + query + "&seed=a")
			if shown[i] = err; err == nil {
				encoded, _ := json.Marshal(answer)
				shown[i] = string(encoded) + view.HTML{}.Write(answer.View())
			}
		}
		if !reflect.DeepEqual(shown[0], shown[1]) {
			t.Fatalf("%s: the page has\n%.2000v\nand the command line\n%.2000v", query, shown[1], shown[0])
		}
	}
}

func TestASheetAsksForNoMechOnceItHasALog(t *testing.T) {
	for query, asks := range map[string]bool{"mech=Mad+Cat": true, "mech=Mad+Cat&do=damage&do.at=RA&do.amount=1": false} {
		answer, err := booktest.Engine(t).AskLink("record-sheet?" + query)
		if err != nil {
			t.Fatal(err)
		}
		if form := (view.HTML{}).Write(answer.Form()); strings.Contains(form, `name="mech"`) != asks {
			t.Errorf("%s: the form asks for the 'Mech: %t, want %t", query, !asks, asks)
		}
	}
}
