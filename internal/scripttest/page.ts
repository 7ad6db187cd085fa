// Gives a test the globals of a page at a site's root: document, location, localStorage and the rest.
// Import it before the script under test, which may read them as it loads.
import { after, afterEach } from "node:test";
import { GlobalRegistrator } from "@happy-dom/global-registrator";

export const siteRoot = "https://example.org/club/";

GlobalRegistrator.register({ url: siteRoot });

afterEach(() => {
  document.body.replaceChildren();
  localStorage.clear();
  history.replaceState(null, "", siteRoot);
});

// A timer that is still running would keep the process alive.
after(() => GlobalRegistrator.unregister());
