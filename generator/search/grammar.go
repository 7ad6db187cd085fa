package search

import (
	"regexp"
	"slices"
	"strings"
)

// A grammar gives the irregular words of a language and the passes that take off its endings. All are folded.
type grammar func() (irregular map[string]string, passes [][]ending)

var grammars = map[string]grammar{"en": english, "de": german, "fr": french, "es": spanish}

func english() (map[string]string, [][]ending) {
	irregular := pairs(`dice>die dying>die died>die used>use using>use ran>run won>win lost>lose fell>fall fallen>fall
		shot>shoot shots>shoot hid>hide hidden>hide drew>draw drawn>draw withdrawn>withdraw withdrawal>withdraw
		broke>break broken>break chose>choos chosen>choos bought>buy paid>pay spent>spend fought>fight held>hold
		grey>gray men>man feet>foot tonne>ton tonnes>ton hexes>hex boxes>box axes>axe judgement>judg tied>tie
		aluminium>aluminum took>take taken>take gave>give given>give made>make went>go goes>go going>go gone>go
		came>come stood>stand kept>keep saw>see seen>see seeing>see fled>flee blew>blow blown>blow stole>steal stolen>steal
		threw>throw thrown>throw wrote>writ written>writ beaten>beat found>find built>build struck>strik wore>wear worn>wear
		biggest>big faster>fast fastest>fast harder>hard easier>easy heavier>heavy heaviest>heavy
		longer>long closer>clos closest>clos nearest>near higher>high highest>high lowest>low cheaper>cheap
		smaller>small smallest>small largest>larg slower>slow slowest>slow`)
	return irregular, [][]ending{plurals(), inflections(), endings(`.{4}`, "e>"), spellings()}
}

func german() (map[string]string, [][]ending) {
	return pairs("tot>tod tote>tod toten>tod"), [][]ending{
		endings(`.{3}`, "ungen> ung> eln>l el>l igkeit>ig keit> heit> ern> em> en> er> es> e> ss>ss s>"),
		endings(`.{3}[lnr]`, "st> t>"),
	}
}

func french() (map[string]string, [][]ending) {
	return pairs("des>de"), [][]ending{
		endings(`.{3}`, "eaux>eau aux>al s> x>"),
		endings(`.{3}`, "ement> ation> ant> ent> ez> er> ir> ee> e>"),
	}
}

func spanish() (map[string]string, [][]ending) {
	return pairs("puedo>pod puede>pod muere>mor muero>mor"), [][]ending{
		endings(`.{3}`, "ces>z es> s>"),
		endings(`.{3}`, "amiento> imiento> acion> iendo> ando> ado> ada> ido> ida> ar> er> ir> an> en> a> e> o>"),
	}
}

// plurals, inflections and spellings are those of English.
func plurals() []ending {
	return append(endings(`^\d+$`, "st># nd># rd># th>#"), endings(`..`, "ies>y lves>lf ss>ss us>us s>")...)
}

func inflections() []ending {
	// A short stem keeps its e, so that "rating" is "rate" and not "rat".
	short := endings(`^[^aeiou][aeiou][^aeiouwxy]$`, "ing>e ed>e")
	long := endings(`.{4}`, "isation>iz ization>iz tion>t rsion>rt ment>")
	irregular := endings(`..`, "eed>eed ied>y")
	usual := endings(`[aeiouy].+.|..[aeiouy]|.[aeiouy].`, "ing> ed>")
	return slices.Concat(short, long, irregular, usual)
}

// spellings brings British and American stems together.
func spellings() []ending {
	return append(endings(`.{3}`, "our>or ourabl>orabl ourit>orit is>iz ys>yz enc>ens ogu>og oeuvr>euvr"),
		endings(`..`, "ter>tr ber>br ver>vr bb>b dd>d gg>g ll>l mm>m nn>n pp>p rr>r tt>t")...)
}

func endings(after, changes string) (list []ending) {
	pattern := regexp.MustCompile(after)
	for change := range strings.FieldsSeq(changes) {
		from, to, _ := strings.Cut(change, ">")
		list = append(list, ending{From: from, To: to, After: pattern})
	}
	return list
}

func pairs(changes string) map[string]string {
	changed := map[string]string{}
	for change := range strings.FieldsSeq(changes) {
		from, to, _ := strings.Cut(change, ">")
		changed[from] = to
	}
	return changed
}
