package e2e

import "testing"

func TestAPhoneHasTheContentsBehindItsMenuButton(t *testing.T) {
	const shown = `document.querySelector("#site-contents").offsetHeight > 0`
	p := open(t, "clans/honor/").resize(375).until("!(" + shown + ")")
	p.wait(`.menu-button[aria-expanded="false"]`).click(".menu-button").until(shown)
	p.waitText(`#site-contents [aria-current="page"]`, "Clan honor")
	p.click(`#site-contents a[href$="/bidding/"]`).waitText("h1", "Bidding").until("!(" + shown + ")")
	p.resize(1280).until(shown)
}
