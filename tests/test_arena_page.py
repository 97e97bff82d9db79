"""The page of `judge arena board`, in Chromium."""

from dataclasses import replace

import pytest
from playwright.sync_api import expect
from typer.testing import CliRunner

from benchmarks.arena.speed import write_csv, write_store
from benchmarks.arena.worlds import World
from judge.arena.conversation import Conversation, Turn
from judge.arena.dimensions.marks import Marks
from judge.arena.page import as_page
from judge.arena.ranking import rank_file
from judge.arena.signal import Signal
from judge.arena.store import ArenaStore
from judge.cli import app
from tests.test_report_page import visit  # noqa: F401

HOSTILE = '</script></title><img src=x onerror="document.title=1">{{7*7}}' + "w" * 90
WORLD = World(900, 300, (0.4, -0.4, 0), shares=(60, 60, 1), mix=(2, 1), replies=(2, 2, 2))


@pytest.fixture(scope="module")
def store(tmp_path_factory):
    return write_store(WORLD.draw(0), tmp_path_factory.mktemp("arena") / "arena.db")


@pytest.fixture
def shown(visit, tmp_path):  # noqa: F811
    def open_board(file, **options):
        page = tmp_path / "board.html"
        ran = CliRunner().invoke(app, ["arena", "board", str(file), "--html", str(page)])
        assert ran.exit_code == 0, ran.exception
        return visit(page, **options)

    return open_board


def overflows(page):
    page.evaluate("document.querySelectorAll('details').forEach(one => one.open = true)")
    return page.evaluate("document.documentElement.scrollWidth > innerWidth")


def test_the_ranking_is_the_boards_and_is_drawn_to_scale(shown, store):
    page, best = shown(store), rank_file(store).ranked[0]
    expect(page.locator(".basis b")).to_contain_text("Causal")
    rows = page.locator(".ranking tbody tr")
    expect(rows.locator("th")).to_have_text(["model-00", "model-01", "model-02"])
    net = best.net_improvement
    expect(rows.first).to_contain_text(f"{net.low * 100:+.1f} to {net.high * 100:+.1f}")
    expect(rows.last).to_contain_text("too little data")
    zero, span = (rows.first.locator(part).bounding_box() for part in (".zero", ".span"))
    low, high = span["x"] - zero["x"], span["x"] + span["width"] - zero["x"]
    assert low / high == pytest.approx(net.low / net.high, abs=0.02)
    expect(page.locator("figcaption")).to_have_text(["model-00", "model-01"])
    expect(page.get_by_role("region", name="Differences")).to_contain_text("ahead")
    expect(page.locator("script")).to_have_count(0)


def test_the_keyboard_leads_from_a_rank_to_a_marked_quote(shown, store):
    page = shown(store)
    page.get_by_role("link", name="model-01").focus()
    quote = page.locator("#m2 mark").first
    expect(quote).to_be_hidden()
    for key in ("Enter", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(quote).to_be_visible()


def test_a_table_says_that_it_is_observational_and_what_needs_a_store(shown, tmp_path):
    page = shown(write_csv(replace(WORLD, recorded=False).draw(0), tmp_path / "a.csv"))
    assert "observational" in page.title()
    expect(page.locator(".basis")).to_be_in_viewport()
    expect(page.locator("h2").filter(has_not_text="observational")).to_have_count(0)
    for words in ("conversations need a store", "dimensions need a store", "have no times"):
        expect(page.locator("main")).to_contain_text(words)


def test_with_too_little_data_nothing_is_ranked_or_diagnosed(shown, tmp_path):
    page = shown(write_store(replace(WORLD, conversations=9).draw(0), tmp_path / "few.db"))
    expect(page.locator("main")).to_contain_text("too little data to rank any model")
    expect(page.locator("article, .point")).to_have_count(0)


def test_hostile_text_stays_text_and_fits_a_phone(shown, tmp_path):
    def conversation(n):
        signals = [Signal(kind="complaint", step=2, quote=HOSTILE)] * (n % 2)
        return Conversation(
            id=f"{HOSTILE}{n}", model=f"{HOSTILE}{n % 2}", category=f"{HOSTILE}{n % 3}", turns=2,
            commands=0, signals=signals, marks=Marks(done_in=1),
        ), [Turn(step=2, role="user", text=f"<b>\u202e{HOSTILE}</mark>")]  # fmt: skip

    with ArenaStore(tmp_path / "arena.db", writable=True) as made:
        made.add(map(conversation, range(150)))
    page = shown(made.path, viewport={"width": 340, "height": 700}, color_scheme="dark")
    assert not overflows(page)
    expect(page.locator("img, script")).to_have_count(0)
    expect(page.locator(".ranking a")).to_have_text([f"{HOSTILE}0", f"{HOSTILE}1"])
    expect(page.locator("#m2 mark").first).to_have_text(HOSTILE)
    expect(page.locator("#m2 .user div").first).to_have_text(rf"<b>\u202e{HOSTILE}</mark>")


def test_thirty_models_make_a_small_page_whose_matrix_has_every_pair(shown, tmp_path):
    world = World(2400, 2400, (0.9, *[0] * 29), mood=0, timed=False)
    page = shown(write_csv(world.draw(0), tmp_path / "a.csv"))
    ahead = sum(pair.different for pair in rank_file(tmp_path / "a.csv").pairs)
    assert ahead > 0
    expect(page.locator(".matrix .better")).to_have_count(ahead)
    expect(page.locator(".matrix tbody tr").first.locator(".worse")).to_have_count(0)
    assert not overflows(page)
    assert len(page.content()) < 400_000


def test_a_live_page_reloads_keeps_its_place_and_can_be_paused(visit, store, tmp_path):  # noqa: F811
    board, file = rank_file(store), tmp_path / "live.html"

    def rewrite(page, warning):
        file.write_text(as_page(board.model_copy(update={"warnings": (warning,)}), 60))
        page.clock.fast_forward(130_000)

    file.write_text(as_page(board, 60))
    page = visit(file)
    page.clock.install()
    page.reload()
    summary = page.locator("#m2 summary").first
    summary.press("Enter")
    rewrite(page, "first news")
    expect(page.locator("#warnings")).to_contain_text("first news")
    expect(summary).to_be_focused()
    expect(page.locator("#m2 mark").first).to_be_visible()
    assert page.evaluate("scrollY") > 0
    page.get_by_label("Update as logs arrive").uncheck()
    page.evaluate("window.stayed = true")
    rewrite(page, "second news")
    page.wait_for_timeout(200)
    assert page.evaluate("window.stayed")


def test_the_page_never_replaces_the_store(store):
    before = store.read_bytes()
    ran = CliRunner().invoke(app, ["arena", "board", str(store), "--html", str(store)])
    assert "not a page" in str(ran.exception)
    assert store.read_bytes() == before
