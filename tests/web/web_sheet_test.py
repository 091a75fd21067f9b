"""The web sheet, from `sheet` to `unblind`. GATEHOUSE_CLI names the program."""
import json
import pathlib
import shutil
import tempfile
import unittest

from selenium.webdriver.common.keys import Keys

from browser import MARKUP, Browser, cli, make_study

FULL_STORAGE = """window.put = IDBObjectStore.prototype.put;
    IDBObjectStore.prototype.put = function () { this.transaction.abort(); };
    Object.defineProperty(IDBTransaction.prototype, "error", {
        get: () => new DOMException("", "QuotaExceededError")});"""
NO_STORAGE = """for (const name of ["indexedDB", "sessionStorage"])
    Object.defineProperty(window, name, {get() { throw new DOMException("", "SecurityError"); }});"""
ASKS_BEFORE_LEAVING = "return !dispatchEvent(new Event('beforeunload', {cancelable: true}))"


class WebSheetTest(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.top = pathlib.Path(cls.enterClassContext(tempfile.TemporaryDirectory(ignore_cleanup_errors=True)))
        cls.drawn = cls.top / "drawn/study"
        cls.page = cls.top / "sheet.html"
        make_study(cls.drawn)
        cli("sheet", cls.drawn, "--round", "first", "--to", cls.page)
        cls.sheet = json.loads((cls.drawn / "rounds/first/sheet.json").read_text())
        cls.members = {cluster["id"]: cluster["members"] for cluster in cls.sheet["clusters"]}

    def setUp(self):
        self.folder = pathlib.Path(tempfile.mkdtemp(dir=self.top))
        self.study = shutil.copytree(self.drawn, self.folder / "study")
        self.browser = Browser(self.folder)
        self.addCleanup(lambda: self.browser.driver.quit())

    def take(self, file, *options):
        return cli("labels", self.study, file, "--round", "first", *options)

    def test_labels_by_keyboard_across_a_reload_and_unblinds(self):
        browser = self.browser
        browser.open(self.page, "Zoë <b>")
        self.assertEqual(json.loads(browser.text("sheet")), self.sheet)
        given = {}
        for turn in range(len(self.members)):
            if turn == 11:
                browser.keys("nhalf a no")
                browser.wait_until_kept()
                before = browser.text("id")
                browser.reload()
                self.assertEqual([browser.text(name) for name in ["id", "note", "progress"]],
                                 [before, "half a no", "11 of 23 labelled"])
            cluster = browser.text("id")
            self.assertEqual(browser.texts("#members li"), self.members[cluster])
            self.assertEqual(browser.texts("#members li *, #scale i, #reader *, #offers div *"), [])
            label, name = given[cluster] = turn % 3, f"<i>f0 n{turn % 4}" if turn % 3 else ""
            browser.keys(f"{label}{name}\n" if label else "0")
        self.assertEqual(browser.focus(), "save")
        self.assertIn("Took 23 new labels from Zoë <b>.", self.take(browser.download(lambda: browser.keys("\n"))))
        self.assertIn("(unblinded)", cli("unblind", self.study, "--round", "first", "--by", "Owner"))
        fixed = json.loads((self.study / "rounds/first/labels.json").read_text())["labels"]
        self.assertEqual({label["id"]: (label["label"], label["name"]) for label in fixed}, given)
        self.assertEqual([label["note"] for label in fixed if label["note"]], ["half a no"])
        cli("verify", self.study)

        for markup in MARKUP[:2]:
            self.assertTrue(any(markup in text for texts in self.members.values() for text in texts))
        self.assertEqual(browser.driver.title, "Round “first”")
        self.assertEqual(browser.requests(), {self.page.as_uri()})
        self.assertEqual(browser.driver.get_log("browser"), [])
        order = [sorted(self.members[cluster]) for cluster in given]
        self.assertNotEqual(list(given), list(self.members))
        self.assertFalse(any(texts in order[at + 1:at + 4] for at, texts in enumerate(order)))

    def test_has_a_policy_that_refuses_markup_and_loading(self):
        browser = self.browser
        browser.open(self.page)
        self.assertEqual(browser.run("try { document.body.innerHTML = 'x' } catch (error) { return error.name }"),
                         "TypeError")
        self.assertEqual(browser.run("""return new Promise((resolve) => {
            addEventListener("securitypolicyviolation", (event) => event.blockedURI === "data" && resolve("refused"));
            fetch("data:,").then(() => resolve("loaded"), () => {}); })"""), "refused")

    def test_completes_names_undoes_searches_and_flags(self):
        browser = self.browser
        browser.open(self.page, "Ann")
        first = browser.text("id")
        browser.keys("2debt collection\n1an old debt\n2debt")
        self.assertEqual(browser.texts("#offers div"), ["debt collection", "an old debt"])
        browser.keys(Keys.TAB)
        self.assertEqual(browser.text("name"), "debt collection")
        browser.keys(Keys.DOWN, "\n2debt\n", Keys.LEFT)
        self.assertEqual(browser.text("name"), "debt")
        browser.keys("zzzz", holding=Keys.CONTROL)
        self.assertEqual([browser.text("id"), browser.text("progress")], [first, "0 of 23 labelled"])
        browser.keys("yyy", holding=Keys.CONTROL)
        self.assertEqual(browser.text("name"), "an old debt")
        browser.keys("/DEBT COLL\n")
        self.assertEqual([browser.text("id"), browser.text("found")], [first, "in 1 cluster"])
        browser.keys(Keys.ESCAPE, "f", Keys.ESCAPE, "/<IMG src=\n")
        self.assertEqual(set(browser.texts("mark")), {"<img src="})
        browser.keys(Keys.ESCAPE)
        browser.run("document.getElementById('overview').lastChild.click()")
        browser.keys("u")
        self.assertEqual(browser.text("id"), first)

        for repeat in [False, True, True]:
            browser.driver.execute_cdp_cmd("Input.dispatchKeyEvent", {
                "type": "keyDown", "key": "0", "autoRepeat": repeat})
        saved = browser.saved_labels()
        self.assertEqual([label["label"] for label in saved.values()], [0, 1, 2, None])
        self.assertTrue(saved[first]["flag"])

    def test_loses_no_kept_label_in_a_crash(self):
        self.browser.open(self.page, "Ann")
        self.browser.keys("002half a na")
        self.browser.wait_until_kept()
        self.browser.crash()
        self.browser = Browser(self.folder)
        self.browser.open(self.page)
        self.assertEqual(self.browser.texts("#earlier button"), ["I am Ann: go on from 3 of 23"])
        self.browser.start_as("ann")
        self.assertEqual([label["name"] for label in self.browser.saved_labels().values()], ["", "", "half a na"])

    def test_joins_two_tabs_and_keeps_two_readers_apart(self):
        browser = self.browser
        browser.open(self.page, "Ann")
        first, tab = browser.text("id"), browser.driver.current_window_handle
        browser.run("for (const type of ['focus', 'visibilitychange']) "
                    "addEventListener(type, (event) => event.stopImmediatePropagation(), true)")  # so it stays stale
        browser.driver.switch_to.new_window("tab")
        browser.open(self.page, "Ann")
        browser.keys("2storm\n0")
        browser.wait_until_kept()
        browser.driver.switch_to.window(tab)
        browser.keys("f")
        browser.wait_until_kept()
        saved = browser.saved_labels()
        self.assertEqual([len(saved), saved[first]["name"], saved[first]["flag"]], [2, "storm", True])

        browser.find("reader").click()
        browser.wait(lambda: browser.focus() == "person")
        browser.start_as("Bo")
        browser.keys("1")
        self.assertEqual(browser.texts("#offers div"), [])
        self.assertEqual([label["label"] for label in browser.saved_labels().values()], [1])

    def test_says_so_when_storage_is_full_and_writes_again_what_was_cleared(self):
        browser = self.browser
        browser.open(self.page, "Ann")
        browser.keys("0")
        browser.wait_until_kept()
        self.assertFalse(browser.run(ASKS_BEFORE_LEAVING))
        browser.run(FULL_STORAGE)
        browser.keys("00")
        browser.wait(lambda: browser.text("kept") == "✗ Not kept")
        self.assertIn("storage is full", browser.find("failure").text)
        self.assertTrue(browser.run(ASKS_BEFORE_LEAVING))
        browser.screenshot("full")
        browser.find("reader").click()
        browser.wait(lambda: browser.text("heading") == "Save the file first")
        browser.keys("\n")
        browser.run("IDBObjectStore.prototype.put = window.put; "
                    "return new Promise((done) => { indexedDB.deleteDatabase('gatehouse').onsuccess = () => done() })")
        browser.find("retry").click()
        browser.wait_until_kept()
        browser.reload()
        self.assertEqual(browser.text("progress"), "3 of 23 labelled")

    def test_works_from_its_own_file_when_storage_is_refused(self):
        browser = self.browser
        browser.driver.execute_cdp_cmd("Page.addScriptToEvaluateOnNewDocument", {"source": NO_STORAGE})
        browser.open(self.page)
        self.assertIn("refuses to keep your work", browser.text("promise"))
        browser.start_as("Ann")
        browser.keys("001rain\n")
        self.assertEqual(browser.text("kept"), "✗ Not kept")
        file = browser.download(browser.find("save").click)
        self.assertFalse(browser.run(ASKS_BEFORE_LEAVING))
        for reader, outcome, done in [("Bo", "Nothing was loaded", 0), ("Ann", "The file is loaded", 3)]:
            browser.open(self.page, reader)
            browser.find("file").send_keys(str(file))
            browser.wait(lambda: browser.text("heading"))
            self.assertEqual([browser.text("heading"), browser.text("progress")], [outcome, f"{done} of 23 labelled"])

    def test_settles_with_the_readers_notes(self):
        first = next(iter(self.members))
        for reader, answer in [("Ann", "2,<b>a debt,only <i>half"), ("Bo", "0,,")]:
            rows = [f"{cluster},{answer if cluster == first else '0,,'}\n" for cluster in self.members]
            (self.folder / "labels.csv").write_text("id,label,name,note\n" + "".join(rows))
            self.take(self.folder / "labels.csv", "--reader", reader)
        cli("sheet", self.study, "--round", "first", "--settle", "--reader", "Cem", "--to", self.folder / "settle.html")
        browser = self.browser
        browser.open(self.folder / "settle.html")
        browser.start_as("")
        self.assertEqual(browser.texts("#given p"),
                         ["One said: Label 0", "One said: Label 2 “<b>a debt”Note: only <i>half"])
        browser.keys("2", Keys.DOWN)
        browser.screenshot("settle")
        self.assertIn("Settled: 23 of 23.", self.take(browser.download(browser.find("save").click)))

    def test_labels_nothing_unread_by_a_double_tap(self):
        browser = self.browser
        browser.emulate(390, 720, "light")
        browser.open(self.page, "Ann")
        browser.keys("2a debt\n")
        for turn in ["#label2", "#next", "#label1", "#offers div", "#label0"]:
            browser.tap(turn, 2)
        self.assertEqual([(label["label"], label["name"]) for label in browser.saved_labels().values()],
                         [(2, "a debt"), (2, ""), (1, "a debt"), (0, "")])

    def test_says_when_the_saved_file_is_out_of_date(self):
        browser = self.browser
        browser.open(self.page, "Ann")
        browser.keys("0" * 22)
        self.assertFalse(browser.find("sending").is_displayed())
        browser.keys("0")
        self.assertIn("Now save the file", browser.find("sending").text)
        browser.screenshot("done")
        file = browser.download(lambda: browser.keys("s", holding=Keys.CONTROL))
        self.assertIn(f"Send {file.name}", browser.text("sending"))
        browser.keys("1")
        self.assertIn("lacks your latest changes", browser.text("sending"))

    def test_keeps_two_sheets_apart(self):
        other = self.folder / "other/study"
        make_study(other)
        cli("sheet", other, "--round", "first", "--to", self.folder / "other.html")
        browser = self.browser
        browser.open(self.page, "Ann")
        browser.keys("00")
        file = browser.download(browser.find("save").click)
        browser.open(self.folder / "other.html", "Ann")
        browser.find("file").send_keys(str(file))
        browser.wait(lambda: browser.text("heading"))
        self.assertEqual([browser.text("heading"), browser.text("progress")],
                         ["Nothing was loaded", "0 of 23 labelled"])

    def test_fits_wide_and_narrow_screens(self):
        browser = self.browser
        browser.emulate(390, 720, "light")
        browser.open(self.page)
        browser.screenshot("welcome")
        browser.start_as("Ann")
        browser.keys("2a debt is called in\n0f1\n2a storm at sea\n0")
        for name in ["label1", "offers", "label2", "flag", "next", "back"]:  # as a thumb would
            browser.find(name).click()
        self.assertEqual(browser.text("progress"), "7 of 23 labelled")
        for width, height in [(1280, 720), (390, 720), (320, 568), (740, 360)]:
            for scheme in ["light", "dark"]:
                browser.emulate(width, height, scheme)
                browser.keys("2" if scheme == "dark" else Keys.ESCAPE + Keys.RIGHT)
                browser.wait_until_kept()
                browser.screenshot(f"{width}-{scheme}")
                self.assertEqual(browser.run("""return [...document.querySelectorAll("main button, main input")]
                    .filter((node) => node.getBoundingClientRect().right > innerWidth ||
                                      node.getBoundingClientRect().bottom > innerHeight).map((node) => node.id)"""), [])
                self.assertGreater(browser.find("texts").size["height"], height / 4)
        browser.emulate(390, 720, "light")
        browser.keys(Keys.ESCAPE)
        browser.find("fold").click()
        self.assertTrue(browser.find("search").is_displayed() and browser.find("overview").is_displayed())
        browser.screenshot("unfolded")


if __name__ == "__main__":
    unittest.main()
