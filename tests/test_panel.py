"""Panels, samples and the cascade. The models are scripts, so this tests plumbing, not accuracy."""

import itertools
import json
from dataclasses import dataclass, field

import pytest
from rich.console import Console
from typer.testing import CliRunner

from fakes import cite, opinion, reply, task_of
from judge import (
    Claim,
    Decision,
    InputError,
    Judge,
    ModelAccessError,
    Result,
    Ruling,
    WaitingForBatch,
    quote_lines,
)
from judge.cli import app
from judge.hearing import Docket, Sitting
from judge.models.scripted import ScriptedModel
from judge.panel.voting import Ballot, decisive_failures, tally
from judge.terminal import render_result
from judge_modules.check import ClaimCheck
from loopback import Loopback, completion, error, prompt_of

FILES = {
    "src/auth.py": "from vault import scramble\n\n\ndef store(word):\n    return scramble(word)\n",
    "src/vault.py": "import bcrypt\n\n\ndef scramble(w):\n    return bcrypt.hashpw(w, b'')\n",
}
HASHED = task_of("Passwords are hashed in `src/auth.py`.")
INVENTED = {"exhibit": "E1", "line": 1, "quote": "hash_everything()"}


def saying(verdict, **changes):
    def answer(body):
        if verdict == "broken":
            return "I would rather not."
        if verdict == "invented":
            return reply(opinion("pass", INVENTED))
        return reply(opinion(verdict, cite(prompt_of(body), "return scramble")) | changes)

    return answer


def models(*verdicts):
    return [ScriptedModel(saying(verdict), f"m{n}") for n, verdict in enumerate(verdicts, 1)]


@pytest.fixture
def root(make_workspace):
    return make_workspace(FILES).root


def judge_of(*arguments, **options):
    return Judge(*arguments, **{"modules": {"search": "words"}} | options)


def shown(result):
    console = Console(width=200)
    with console.capture() as captured:
        console.print(render_result(result))
    return captured.get()


def answer_batch(folder, answer):
    lines = [json.loads(line) for line in (folder / "requests.jsonl").read_text().splitlines()]
    with (folder / "replies.jsonl").open("a") as file:
        for line in lines:
            response = {"status_code": 200, "body": completion(answer(line["body"]))}
            print(json.dumps({"custom_id": line["custom_id"], "response": response}), file=file)
    return [line["body"] for line in lines]


@dataclass
class Minutes(Docket):
    hearings: list = field(default_factory=list)

    def enter(self, hearing):
        self.hearings.append(hearing)


def hearing_of(judge, task, root):
    minutes = Minutes()
    judge.hear(task, judge.preparation.open(root, None), Sitting(docket=minutes))
    return minutes.hearings[0]


@dataclass
class Table:
    """A `check` with a claim for each word, on which each judge's p_pass is looked up."""

    odds: dict
    asked: list = field(default_factory=list)

    def split(self, requirement, context):
        return [Claim(text=word) for word in requirement.text.split()]

    def decide(self, case, context):
        judge = context.chat.model.name if context.chat else "rules"
        self.asked.append((judge, [claim.text for claim in case.claims]))
        quote = quote_lines(context.workspace, "src/auth.py", 5, 5)
        odds = [self.odds[judge][claim.text] for claim in case.claims]
        return Decision(
            rulings=[
                Ruling(
                    claim=claim,
                    verdict="unknown" if p == 0.5 else "pass" if p > 0.5 else "fail",
                    p_pass=p,
                    reason=f"{judge} looked.",
                    evidence=[quote],
                )
                for claim, p in zip(case.claims, odds, strict=True)
            ]
        )


def cascade_on(root, cheap, strong, negate=False, **options):
    check = Table({"rules": cheap, "m1": strong})
    modules = {"check": check, "plan": "fixed", "search": "words"}
    judge = Judge(models("pass")[0], cascade="rules", modules=modules, **options)
    return judge.run(task_of(" ".join(strong), negate=negate), root)["R1"], check.asked


@pytest.mark.parametrize(
    ("said", "verdict", "disagreed"),
    [
        ("pass pass fail", "pass", True),
        ("pass fail fail", "fail", True),
        ("pass fail", "unknown", True),
        ("pass unknown unknown", "unknown", False),
        ("pass invented fail", "unknown", True),
        ("pass pass broken", "pass", False),
        ("pass fail broken", "error", True),
        ("fail broken broken", "error", False),
        ("unknown unknown broken", "unknown", False),
        ("broken broken", "error", False),
    ],
)
def test_a_verdict_needs_most_of_the_seats(root, said, verdict, disagreed):
    result = judge_of(panel=models(*said.split())).run(HASHED, root)["R1"]
    assert (result.verdict, result.disagreed) == (verdict, disagreed)


def test_no_order_of_seats_matters_and_a_break_is_an_error_only_if_it_could_have_decided():
    claims = (Claim(text="a"), Claim(text="b"))
    odds = {"pass": 0.9, "fail": 0.1, "unknown": 0.5}
    working = list(itertools.product(odds, repeat=2))

    def outcome(*seats):
        ballots = [
            Ballot(
                str(n),
                [
                    Ruling(claim=c, verdict=v, p_pass=odds[v], reason="")
                    for c, v in zip(claims, seat, strict=False)
                ],
            )
            for n, seat in enumerate(seats)
        ]
        rulings = tally(claims, ballots)
        verdicts = {ruling.verdict for ruling in rulings}
        verdict = next(v for v in ("fail", "unknown", "pass") if v in verdicts)
        return "error" if verdict == "unknown" and decisive_failures(rulings) else verdict

    for one, two in itertools.product(working, repeat=2):
        possible = {outcome(one, two, third) for third in working}
        assert possible == {outcome(third, two, one) for third in working}
        assert outcome(one, two, ()) == (possible.pop() if len(possible) == 1 else "error")


def test_claims_that_each_have_a_majority_do_not_pass_what_most_judges_fail(root):
    odds = {"m1": {"a": 0.1, "b": 0.9}, "m2": {"a": 0.9, "b": 0.1}, "m3": {"a": 0.9, "b": 0.9}}
    judge = judge_of(panel=models(*["pass"] * 3), modules={"check": Table(odds), "plan": "off"})
    result = judge.run(task_of("a b"), root)["R1"]
    assert (result.verdict, result.disagreed) == ("unknown", True)
    assert "whole requirement" in result.reason


def test_members_share_evidence_and_every_vote_and_call_is_kept(root):
    panel = models("pass", "fail", "pass")
    hearing = hearing_of(judge_of(panel=[*panel]), HASHED, root)
    assert len({prompt_of(body) for model in panel for body in model.requests}) == 1
    assert [step.slot for step in hearing.result.steps] == ["locate", "read", "check"]
    assert [call.body["model"] for call in hearing.calls] == ["m1", "m2", "m3"]
    assert hearing.result.usage.calls == 3
    votes = [(v.model, v.verdict, v.p_pass) for v in hearing.result.claims[-1].votes]
    assert votes == [("m1", "pass", 0.9), ("m2", "fail", 0.1), ("m3", "pass", 0.9)]
    assert hearing.result.p_pass == pytest.approx(0.633)


def test_disagreement_is_shown_and_saved(root):
    result = judge_of(panel=["rules", *models("pass", "fail")]).run(HASHED, root)
    assert result.model == "rules + m1 + m2"
    assert Result.model_validate_json(result.model_dump_json())["R1"].disagreed
    for words in ("The judges disagree", "m2  fail p 0.10  Scripted.", "judges disagree on 1"):
        assert words in shown(result)


def test_what_one_member_asks_for_reaches_all(root):
    def curious(body):
        if found := cite(prompt_of(body), "hashpw"):
            return reply(opinion("pass", found))
        return reply(opinion("unknown"), needs=[{"action": "read", "target": "src/vault.py"}])

    (other,) = models("pass")
    result = judge_of(panel=[other, ScriptedModel(curious)]).run(HASHED, root)
    assert result["R1"].verdict == "pass"
    assert "hashpw" in prompt_of(other.requests[-1])


def test_a_key_goes_only_to_its_own_host(root, monkeypatch):
    secrets = {
        "JUDGE_API_KEY": "usual-secret",
        "OPENAI_API_KEY": "openai-secret",
        "OPENAI_ORG_ID": "org-secret",
        "OPENAI_CUSTOM_HEADERS": "authorization: Bearer gate-secret\nX-Gate: gate-secret",
        "OWN_KEY": "own-secret",
    }
    for name, value in secrets.items():
        monkeypatch.setenv(name, value)
    answer = saying("pass")
    with Loopback(answer) as usual, Loopback(answer) as own, Loopback(answer) as keyless:
        panel = [f"a,m,url={own.url},key=OWN_KEY", f"m,url={keyless.url}"]
        result = judge_of(panel=panel, base_url=usual.url).run(HASHED, root)
    sent = [str(server.requests[0].headers) for server in (usual, own, keyless)]
    assert "own-secret" not in sent[0]
    assert sent[1].count("secret") == 1
    assert own.requests[0].headers["authorization"] == "Bearer own-secret"
    assert "secret" not in sent[2] + result.model_dump_json()
    assert result.model == "a + m (1) + m (2)"


def test_a_refused_key_of_any_member_stops_the_run(root, monkeypatch):
    monkeypatch.setenv("OWN_KEY", "own-secret")
    with Loopback(lambda body: error(401, "no")) as server:
        judge = judge_of(panel=[*models("pass", "pass"), f"m,url={server.url},key=OWN_KEY"])
        with pytest.raises(ModelAccessError, match="OWN_KEY"):
            judge.run(HASHED, root)


@pytest.mark.parametrize("refused", [(), ("seed", "temperature")])
def test_samples_are_different_requests_and_a_repeat_is_free(root, refused):
    def answer(body):
        if named := [name for name in refused if name in body]:
            return error(400, f"Unsupported parameter: {named[0]}")
        accepted.append(body)
        return saying("fail" if "number 3" in prompt_of(body) else "pass")(body)

    accepted = []
    with Loopback(answer) as server:
        judge = judge_of("m", base_url=server.url, samples=3)
        first, again = hearing_of(judge, HASHED, root), judge.run(HASHED, root)
    assert len(accepted) == len(set(map(prompt_of, accepted))) == 3
    assert [call.body.get("seed") for call in first.calls] == [None, 2, 3]
    assert [vote.verdict for vote in again["R1"].claims[-1].votes] == ["pass", "pass", "fail"]
    assert (again.model, again.usage.calls, again.usage.cached_calls) == ("m x3", 0, 3)


def test_a_batch_gives_each_model_a_file_with_all_its_samples(root, tmp_path):
    def run():
        return judge_of(panel=["a,org/b,rules"], samples=2, batch=tmp_path).run(HASHED, root)

    with pytest.raises(WaitingForBatch, match=r"@a/requests.jsonl and .*@org-b"):
        run()
    asked = [answer_batch(folder, saying("pass")) for folder in sorted(tmp_path.glob("@*"))]
    assert [[body["model"] for body in file] for file in asked] == [["a"] * 2, ["org/b"] * 2]
    assert (run()["R1"].verdict, len(run()["R1"].claims[-1].votes)) == ("pass", 5)


def test_only_doubtful_claims_reach_the_strong_judge(root):
    cheap = {"sure": 0.95, "near": 0.7, "open": 0.5}
    result, asked = cascade_on(root, cheap, dict.fromkeys(cheap, 0.9), margin=0.2)
    assert asked == [("rules", ["sure", "near", "open"]), ("m1", ["near", "open"])]
    assert result.verdict == "pass"
    assert [ruling.decided_by for ruling in result.claims] == ["rules", "m1", "m1"]
    assert [len(ruling.votes) for ruling in result.claims] == [1, 2, 2]


@pytest.mark.parametrize(
    ("cheap", "strong", "margin", "verdict", "judges"),
    [
        ({"a": 0.7}, {"a": 0.1}, 0, "pass", 1),
        ({"a": 0.7}, {"a": 0.1}, 0.3, "fail", 2),
        ({"a": 1.0}, {"a": 0.1}, 0.5, "fail", 2),
        ({"a": 0.7}, {"a": 0.5}, 0.3, "unknown", 2),
        ({"a": 0.05, "b": 0.5}, {"a": 0.9, "b": 0.9}, 0.3, "fail", 1),
        ({}, {"a": 0.9}, 0, "pass", 2),
        ({"a": 0.7}, {"a": None}, 0.3, "error", 2),
    ],
)
def test_the_margin_says_who_has_the_last_word(root, cheap, strong, margin, verdict, judges):
    result, asked = cascade_on(root, cheap, strong, margin=margin)
    assert (result.verdict, len(asked)) == (verdict, judges)


def test_a_negated_requirement_is_passed_on_like_any_other(root):
    result, _ = cascade_on(root, {"a": 0.6}, {"a": 0.1}, negate=True, margin=0.2)
    assert (result.verdict, result.disagreed) == ("pass", True)


@pytest.mark.parametrize("said", ["invented", "broken", "unknown"])
def test_a_cheap_model_that_is_of_no_use_is_still_counted(root, said):
    cheap, strong = models(said, "pass")
    hearing = hearing_of(judge_of(strong, cascade=cheap), HASHED, root)
    assert (hearing.result.verdict, hearing.result.claims[-1].decided_by) == ("pass", "m2")
    assert hearing.result.usage.calls == len(hearing.calls) == len(cheap.requests) + 1


def test_the_strong_judge_is_asked_just_what_it_would_be_asked_alone(make_workspace, tmp_path):
    # A requirement that names no file makes `locate` follow imports, for a remote model only.
    root = make_workspace(FILES | {"main.py": "from src.auth import store\n\nstore('a')\n"}).root
    task = task_of("A word is stored.", "Passwords are hashed in `src/auth.py`.")
    for name, options in (("cascade", {"cascade": "rules", "margin": 0.5}), ("alone", {})):
        cache = tmp_path / f"{name}-cache"
        with pytest.raises(WaitingForBatch):
            Judge("m", batch=tmp_path / name, cache=cache, **options).run(task, root)
    listed = [(tmp_path / name / "requests.jsonl").read_text() for name in ("cascade", "alone")]
    assert listed[0] == listed[1] != ""


def test_a_cascade_may_end_in_a_panel(root):
    cheap, *panel = models("unknown", "pass", "fail", "pass")
    result = judge_of(panel=panel, cascade=cheap).run(HASHED, root)
    assert result.model == "m1 -> m2 + m3 + m4"
    assert [vote.model for vote in result["R1"].claims[-1].votes] == ["m1", "m2", "m3", "m4"]
    assert "decided by" in shown(result)


def test_a_member_that_breaks_costs_no_other_claim_its_verdict(root):
    odds = {"m2": {"a": 0.1, "b": 0.9}, "m3": {"a": 0.1, "b": 0.1}}

    class Asking(Table):
        def decide(self, case, context):
            if context.chat.model.name == "m1":
                return ClaimCheck().decide(case, context)
            return super().decide(case, context)

    modules = {"check": Asking(odds), "search": "words"}
    judge = Judge(panel=models("broken", "pass", "pass"), modules=modules)
    result = judge.run(task_of("a b"), root)["R1"]
    assert (result.verdict, result.claims[0].votes[0].verdict) == ("fail", "error")


def test_a_suite_counts_disagreements_and_judges_again_when_the_judges_change(root, tmp_path):
    (tmp_path / "task.json").write_text(HASHED.model_dump_json())
    (tmp_path / "set.jsonl").write_text(json.dumps({"task": "task.json", "workspace": str(root)}))

    def answer(body):
        return saying({"yes": "pass", "no": "fail"}[body["model"]])(body)

    def suite(*options):
        words = ["suite", str(tmp_path / "set.jsonl"), "--out", str(tmp_path / "out")]
        words += ["--base-url", server.url, "--module", "search=words", *options]
        return CliRunner().invoke(app, words, catch_exceptions=False).stdout

    with Loopback(answer) as server:
        assert "The judges disagree on 1 verdict." in suite("--panel", "yes,no")
        again = json.loads(suite("--panel", "yes", "--panel", "no", "--json"))
        assert (again["disagreed"], again["new_verdicts"]) == (1, 0)
        assert again["usage"]["calls"] == len(server.requests)
        for margin, verdict in (("0.1", "pass"), ("0.45", "fail")):
            done = json.loads(
                suite("--cascade", "yes", "--model", "no", "--margin", margin, "--json")
            )
            assert done["results"][0]["requirements"][0]["verdict"] == verdict


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"model": "a", "panel": ["rules"]}, "does not take --model"),
        ({"panel": ["rules,rules"]}, "named twice"),
        ({"panel": ["rules,"]}, "write NAME"),
        ({"panel": ["a,token=hunter22"]}, "write NAME"),
        ({"panel": ["http://me:hunter22@127.0.0.1/v1"]}, "write NAME"),
        ({"panel": ["a,key=HOME"]}, "add url="),
        ({"panel": ["a,url=http://127.0.0.1/v1,key=hunter22"]}, "environment variable"),
        ({"panel": ["a,url=hunter22"]}, "not a valid URL"),
        ({"panel": ["rules,url=http://127.0.0.1/v1"]}, "takes no url"),
        ({"panel": ["rules"], "batch": "b"}, "no judge is one"),
        ({"panel": ["rules"], "base_url": "http://127.0.0.1/v1"}, "--base-url needs"),
        ({"model": "rules", "samples": 3}, "needs a remote model"),
        ({"samples": 1000}, "from 1 to 25"),
        ({"model": "rules", "cascade": "rules"}, "stronger judge"),
        ({"margin": 0.2}, "goes with --cascade"),
        ({"cascade": "rules", "margin": float("nan")}, "from 0 to 0.5"),
    ],
)
def test_a_slip_is_explained_and_no_secret_is_repeated(options, words):
    with pytest.raises(InputError, match=words) as caught:
        Judge(**options)
    assert "hunter22" not in str(caught.value)
