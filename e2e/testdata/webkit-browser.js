// A bare WebKit window for WebKitWebDriver to drive: gjs webkit-browser.js PROFILE
// WebKit's own MiniBrowser keeps nothing on disk while it is driven, so it cannot show that a save outlasts a restart.
imports.gi.versions.Gtk = "3.0";
imports.gi.versions.WebKit2 = "4.1";
const { Gtk, WebKit2 } = imports.gi;

Gtk.init(null);
const [profile] = ARGV;
const storage = new WebKit2.WebsiteDataManager({ base_data_directory: profile, base_cache_directory: `${profile}/cache` });
const context = new WebKit2.WebContext({ website_data_manager: storage });
const view = new WebKit2.WebView({ web_context: context, is_controlled_by_automation: true });
const frame = new Gtk.Window({ default_width: 375, default_height: 800, child: view });

context.set_automation_allowed(true);
context.connect("automation-started", (_, session) => {
  const info = new WebKit2.ApplicationInfo();
  info.set_name("Loremaster tests");
  session.set_application_info(info);
  session.connect("create-web-view", () => view);
});
view.connect("close", () => Gtk.main_quit());
frame.show_all();
Gtk.main();
