"""Debian's headless Chromium, driven as a reader would, and the study that its sheets come from."""
import json
import os
import pathlib
import shutil
import signal
import subprocess

from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.by import By
from selenium.webdriver.support.ui import WebDriverWait

MARKUP = [
    "<img src=pixel.png onerror=\"document.title='run'\">",
    "</script><script>document.title='run'</script>",
    "<!--<script> &amp; <b>bold</b> {sheet} $& \u2028 שלום 你好 😀",
    "<link rel=stylesheet href=more.css><style>*{display:none}</style>",
]


def cli(*arguments):
    done = subprocess.run([os.environ["GATEHOUSE_CLI"], *map(str, arguments)], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


def make_study(folder):
    """The example's scenes in 20 clusters, three of them shown twice, with markup in some texts and in the scale."""
    cli("example", "clusters", folder)
    items = folder / "data/scenes.jsonl"
    scenes = [json.loads(line) for line in items.read_text().splitlines()]
    for number, scene in enumerate(scenes):
        scene["heap"] = number % 20
        scene["text"] += " " + MARKUP[number % len(MARKUP)] if number % 11 == 0 else ""
    items.write_text("".join(json.dumps(scene) + "\n" for scene in scenes))
    (folder / "plan.json").write_text(json.dumps({
        "format": 1, "kind": "clusters", "title": "Scenes", "data": "data", "items": "scenes.jsonl",
        "vectors": "vectors.npy", "candidate": ["size >= 5"], "null": {"draws": 20},
        "sets": {"heaps": {"file": "scenes.jsonl", "field": "heap"}},
        "rounds": {"first": {"sets": ["heaps"], "repeats": 3, "scale": {"0": "Nothing <i>nameable</i>."}}}}))
    cli("freeze", folder, "--by", "Owner")


class Browser:
    def __init__(self, folder):
        self.downloads = folder / "downloads"
        self.downloads.mkdir(exist_ok=True)
        options = webdriver.ChromeOptions()
        options.binary_location = shutil.which("chromium")
        for flag in ["headless", "disable-gpu", "disable-quic", "no-first-run", "disable-background-networking",
                     "disable-component-update", "disable-sync", "disable-dev-shm-usage", "window-size=1280,800",
                     "host-resolver-rules=MAP * ~NOTFOUND", f"user-data-dir={folder / 'profile'}"]:
            options.add_argument("--" + flag)
        if os.geteuid() == 0:
            options.add_argument("--no-sandbox")
        options.add_experimental_option("prefs", {
            "download.default_directory": str(self.downloads),
            "profile.default_content_setting_values.automatic_downloads": 1})
        options.set_capability("goog:loggingPrefs", {"browser": "ALL", "performance": "ALL"})
        self.driver = webdriver.Chrome(service=Service(shutil.which("chromedriver")), options=options)

    def crash(self):
        """Kills the browser's processes, which descend from our driver, and gives them no time to write."""
        pids = [self.driver.service.process.pid]
        for pid in pids:
            for children in pathlib.Path(f"/proc/{pid}/task").glob("*/children"):
                pids += map(int, children.read_text().split())
        for pid in reversed(pids[1:]):
            try:
                os.kill(pid, signal.SIGKILL)
            except ProcessLookupError:
                pass
        self.driver.quit()

    def wait(self, condition):
        return WebDriverWait(self.driver, 60, 0.03).until(lambda _: condition())

    def find(self, name):
        return self.driver.find_element(By.ID, name)

    def run(self, script):
        return self.driver.execute_script(script)

    def text(self, name):
        return self.run(f"const node = document.getElementById('{name}'); return node.value || node.textContent")

    def texts(self, selector):
        return self.run(f"return [...document.querySelectorAll('{selector}')].map((node) => node.textContent)")

    def focus(self):
        return self.run("return document.activeElement.id")

    def keys(self, *keys, holding=None):
        chain = webdriver.ActionChains(self.driver, duration=0)
        (chain.key_down(holding).send_keys(*keys).key_up(holding) if holding else chain.send_keys(*keys)).perform()

    def tap(self, selector, times=1):
        x, y = self.run(f"const box = document.querySelector('{selector}').getBoundingClientRect();"
                        "return [box.x + box.width / 2, box.y + box.height / 2]")
        for count in range(1, times + 1):  # told, and not timed, how many taps it is
            for kind in ["mousePressed", "mouseReleased"]:
                self.driver.execute_cdp_cmd("Input.dispatchMouseEvent", {
                    "type": kind, "x": x, "y": y, "button": "left", "clickCount": count})

    def open(self, page, reader=None):
        self.driver.get(page.as_uri())
        self.wait(lambda: self.focus() == "person")
        if reader:
            self.start_as(reader)

    def start_as(self, reader):
        self.keys(reader + "\n")
        self.wait(lambda: self.focus() == "texts")

    def reload(self):
        self.driver.refresh()
        self.wait(lambda: self.focus() == "texts")

    def wait_until_kept(self):
        self.wait(lambda: self.text("kept") == "✓ Kept in this browser")

    def download(self, press):
        """Returns the file that `press` saves, and closes the message about it."""
        before = set(self.downloads.glob("*.json"))
        press()
        file = self.wait(lambda: [new for new in set(self.downloads.glob("*.json")) - before if new.stat().st_size])[0]
        self.wait(lambda: self.focus() == "close")
        self.keys("\n")
        return file

    def saved_labels(self):
        file = self.download(self.find("save").click)
        return {label["id"]: label for label in json.loads(file.read_text())["labels"]}

    def requests(self):
        events = [json.loads(entry["message"])["message"] for entry in self.driver.get_log("performance")]
        sent = [event["params"] for event in events if event["method"] == "Network.requestWillBeSent"]
        return {one["request"]["url"] for one in sent if one["documentURL"].startswith("file:")}

    def emulate(self, width, height, scheme):
        self.driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", {
            "width": width, "height": height, "deviceScaleFactor": 1, "mobile": width < 900})
        self.driver.execute_cdp_cmd("Emulation.setEmulatedMedia", {
            "features": [{"name": "prefers-color-scheme", "value": scheme}]})

    def screenshot(self, name):
        if folder := os.environ.get("GATEHOUSE_SCREENSHOTS"):
            self.driver.save_screenshot(f"{folder}/web-{name}.png")
