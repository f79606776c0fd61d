"""The browser panel, in headless Chromium."""

import json
import re
import shutil
from collections import Counter
from contextlib import contextmanager
from itertools import product

import pytest

from mastermind_marker.sim import Machine
from rig.oracle import SEGMENTS, score
from rig.tools import ROOT, need

NAMES = ["red", "green", "blue", "yellow", "orange", "purple", "no peg", "bronze"]

# A timer as coarse as a browser's gets, under the test's control, and repeatable randomness.
RIGGED = """
window.now = 0;
performance.now = () => window.now;
let seed = 1;
crypto.getRandomValues = (array) => {
  seed = (seed + 0x9e3779b9) | 0;
  let x = Math.imul(seed ^ (seed >>> 16), 0x85ebca6b);
  x = Math.imul(x ^ (x >>> 13), 0xc2b2ae35);
  return array.fill(x ^ (x >>> 16));
};
"""


@pytest.fixture(scope="module")
def browser():
    path = shutil.which("chromium-browser") or need("chromium")
    with pytest.importorskip("playwright.sync_api").sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@contextmanager
def visit(browser, **device):
    """The copy in docs/, which another test keeps current. It must stay quiet and offline."""
    address, trouble = (ROOT / "docs/panel.html").as_uri(), []
    with browser.new_context(**device) as context:
        page = context.new_page()
        page.on("console", trouble.append)
        page.on("pageerror", trouble.append)
        page.on("request", lambda request: request.url == address or trouble.append(request))
        page.add_init_script(RIGGED)
        page.goto(address)
        page.get_by_role("spinbutton").first.wait_for()
        yield page
    assert not trouble


@pytest.fixture
def page(browser):
    with visit(browser) as page:
        yield page


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def wait(page, milliseconds):
    page.evaluate(f"window.now += {milliseconds}; new Promise(requestAnimationFrame)")


def displays(page):
    """Read segment by segment. A dash or a dark display gives None."""
    lit = "nodes => nodes.reduce((bits, node, n) => bits | node.matches('.lit') << n, 0)"
    patterns = [page.locator(f"#{name} polygon").evaluate_all(lit) for name in ("black", "white")]
    return tuple(SEGMENTS.index(bits) if bits in SEGMENTS else None for bits in patterns)


def mark(page, guess):
    page.keyboard.type("".join(map(str, guess)))
    page.keyboard.press("Enter")
    wait(page, 1)
    return displays(page)


def open_lid(page):
    button(page, "Open the lid").click()
    assert "shows you the code" in page.get_by_role("dialog").inner_text()
    assert page.locator("#lid").is_hidden()
    button(page, "Open it").click()


def code_in(story):
    return [NAMES.index(name) for name in story.removeprefix("The counters hold ")[:-1].split(", ")]


def replay(page, mastermind):
    with page.expect_download() as download:
        button(page, "Save as a script").click()
    result = mastermind("run", download.value.path(), "--json")
    assert result.status == 0, result.err
    return [json.loads(line) for line in result.out.splitlines()]


@pytest.mark.parametrize("colours", [6, 7])
def test_a_whole_game_is_won_and_replays_as_a_script(page, mastermind, colours):
    assert displays(page) == (None, None)
    if colours == 7:
        page.get_by_role("switch", name="Seven colours").click()
    button(page, "NEW CODE").hover()
    page.mouse.down()
    wait(page, 100)
    assert "racing" in page.get_by_role("status").inner_text()
    page.mouse.up()

    possible, played = list(product(range(colours), repeat=4)), []
    while (4, 0) not in played:
        guess = possible[len(possible) // 3]
        played.append(mark(page, guess))
        assert "{} black, {} white".format(*played[-1]) in page.get_by_role("status").inner_text()
        possible = [code for code in possible if score(code, guess) == played[-1]]
    assert "You broke the code" in page.get_by_role("status").inner_text()
    assert page.get_by_role("listitem").count() == len(played)
    assert [(row["black"], row["white"]) for row in replay(page, mastermind)] == played

    button(page, "NEW CODE").press("Space")
    assert (displays(page), page.get_by_role("listitem").count()) == ((None, None), 0)


def test_twelve_guesses_end_the_game_and_the_power_switch_clears_it(page):
    for _ in range(13):
        assert mark(page, "7777") == (0, 0)
    assert page.get_by_role("listitem").count() == 12
    assert "Out of guesses" in page.get_by_role("status").inner_text()
    assert page.locator("#shield").get_by_role("img").count() == 4
    power = page.get_by_role("switch", name="Power")
    power.click()
    assert page.locator(".lit").count() == 0
    power.click()
    assert (page.locator(".lit").count(), page.get_by_role("listitem").count()) == (2, 0)


def test_typing_a_word_cannot_lose_the_game_and_the_status_keeps_up_with_the_toggle(page):
    toggle, status = page.get_by_role("switch", name="Seven colours"), page.get_by_role("status")
    toggle.click()
    button(page, "NEW CODE").click()
    toggle.click()
    assert "purple, no peg. The toggle counts from the next NEW CODE." in status.inner_text()
    page.keyboard.type("7777m green none")
    assert page.get_by_role("listitem").count() == 1


def test_stepping_through_a_marking_follows_amaranths_trace(page):
    open_lid(page)
    button(page, "NEW CODE").press("Space")
    code = code_in(page.locator("#story").inner_text())
    guess = [code[1], code[1], code[3], code[0]]
    mark(page, guess)
    for _ in range(5):
        wait(page, 200)

    machine, samples = Machine(), []
    machine.secret(code)
    with machine.watch(lambda stretch: samples.extend(stretch[1:])):
        machine.mark(guess)

    def check(sample):
        assert displays(page) == (sample["black"], sample["white"])
        lamps = page.locator("#blocks circle").evaluate_all("l => l.map(n => +n.matches('.on'))")
        latches = sample["counter_latches"] | sample["wheel_latches"] << 4
        assert lamps == [latches >> n & 1 for n in range(8)]
        story = page.locator("#story").inner_text()
        if sample["busy"]:
            counter, wheel = (
                f"{kind} {sample[f'{kind}_select'] + 1} ({NAMES[sample[f'selected_{kind}']]})"
                for kind in ("counter", "wheel")
            )
            assert story.startswith(f"Step {sample['step']}, {counter} against {wheel}")
            assert ("no match" in story, "next edge" in story) == (
                not sample["match"],
                sample["score"],
            )
        assert page.locator("#cycle").inner_text() in page.locator("#timing").text_content()

    button(page, "Rewind to the last marking").click()
    for sample in samples[:17]:
        button(page, "Step forward").click()
        check(sample)
    for sample in reversed(samples[:16]):
        button(page, "Step back").click()
        check(sample)


def test_the_clock_runs_in_real_time_and_a_wheel_turned_in_a_marking_is_saved(page, mastermind):
    def cycles_in(milliseconds):
        before = int(page.locator("#cycle").inner_text().replace(",", ""))
        for _ in range(milliseconds // 250):
            wait(page, 250)
        return int(page.locator("#cycle").inner_text().replace(",", "")) - before

    open_lid(page)
    button(page, "NEW CODE").press("Space")
    code = code_in(page.locator("#story").inner_text())
    assert cycles_in(1000) == 1_000_000
    page.get_by_label("1 Hz").check()
    mark(page, code)  # No edge has seen the press yet, so the button stays down for one.
    assert cycles_in(3000) == 3
    page.get_by_role("spinbutton", name="Wheel 4").press("7")
    button(page, "Pause").click()
    assert (cycles_in(2000), displays(page)) == (0, (2, 0))
    button(page, "Close the lid").click()
    wait(page, 1)
    assert displays(page) == (3, 0)
    assert replay(page, mastermind) == []  # Its `expect` line holds.


@pytest.mark.parametrize("first_press", ["new_code", pytest.param("mark", marks=pytest.mark.slow)])
def test_codes_are_even_although_the_timer_is_coarse(page, first_press):
    """Every game is timed exactly alike, which by itself would give one code."""
    stories = page.evaluate(
        """name => Array.from({length: 3000}, () => {
            const byId = id => document.getElementById(id);
            byId('power').click(); byId('power').click();
            window.now += 1;
            for (const type of ['keydown', 'keyup']) {
                const event = new KeyboardEvent(type, {key: ' ', bubbles: true});
                byId(name).dispatchEvent(event);
            }
            window.now += 1;
            byId('lid').hidden = false;
            byId('pause').click();
            byId('lid').hidden = true;
            return byId('story').textContent;
        })""",
        first_press,
    )
    counts = Counter(tuple(code_in(story)) for story in stories)
    mean = 3000 / 1296
    chi_squared = sum((counts[code] - mean) ** 2 / mean for code in product(range(6), repeat=4))
    assert chi_squared < 1295 + 4 * (2 * 1295) ** 0.5


def test_on_a_phone(browser):
    phone = {"viewport": {"width": 320, "height": 640}, "has_touch": True, "is_mobile": True}
    with visit(browser, **phone) as page:
        button(page, "Wheel 1 down").tap()
        button(page, "Wheel 2 up").tap()
        page.get_by_role("spinbutton", name="Wheel 3").tap()
        button(page, "MARK").tap()
        wait(page, 1)
        assert "Guess 1: green, green, green, red." in page.get_by_role("status").inner_text()
        assert page.get_by_role("listitem").inner_text().split() == list("1GGGR")
        open_lid(page)
        assert page.evaluate("document.documentElement.scrollWidth") == 320
        nameless = r"- (button|switch|spinbutton|img|radio)(?! \")"
        assert not re.search(nameless, page.locator("body").aria_snapshot())


def test_the_command_writes_one_file_and_opens_it(mastermind, tmp_path, monkeypatch):
    opened = []
    monkeypatch.setattr("webbrowser.open", opened.append)
    assert mastermind("panel", "--palette", "invicta").status == 0
    [page] = tmp_path.iterdir()
    assert opened == [page.resolve().as_uri()]
    assert '"name": "white"' in page.read_text(encoding="utf-8")
    assert mastermind("panel", "-o", "no/such.html").refused("such.html")
