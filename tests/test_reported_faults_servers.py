"""Faults that users of other judges have reported with small servers and caches: 6 to 8."""

import io
import json
import os

import pytest
from PIL import Image, ImageDraw

from conversations import run_of, shell, user
from fakes import cite, opinion, reply, task_of
from judge import Task
from judge.profile import Profile
from loopback import Loopback, Raw, completion, error, prompt_of
from programs import CODE, HASHED, PROGRAMS, judge_at, on_claims, on_conduct, write

every_program = pytest.mark.parametrize("program", PROGRAMS.values(), ids=PROGRAMS)
CHECK = PROGRAMS["check"]
FILLER = "".join(f"rate_{n} = max(base_{n}, {n}) * factor\n" for n in range(380))
CONTEXT = 7_000
TOO_LONG = {
    "OpenAI": error(400, "Your input exceeds the limit.", "context_length_exceeded"),
    "vLLM": error(400, "The decoder prompt is longer than the maximum model length of 2048."),
    "llama.cpp": error(500, "the request exceeds the available context size"),
    "Gemini": error(400, "The input token count (9000) exceeds the maximum number allowed."),
    "a proxy": Raw(413, "Too large"),
}


def small(answer, refusal=TOO_LONG["OpenAI"]):
    return lambda prompt: refusal if len(prompt) > CONTEXT else answer(prompt)


def checked(answer, root, text=HASHED):
    with Loopback(lambda body: answer(prompt_of(body))) as server:
        return judge_at(server).run(task_of(text), root)["R1"]


def plot(height=30):
    image, saved = Image.new("RGB", (200, 100), "white"), io.BytesIO()
    ImageDraw.Draw(image).line([(20, 80), (60, height), (120, 60), (180, 20)], "blue", 3)
    image.save(saved, "PNG")
    return saved.getvalue()


class TestFault6EvidenceLongerThanTheContext:
    @pytest.mark.parametrize("refusal", TOO_LONG.values(), ids=TOO_LONG)
    def test_less_is_sent_with_the_deciding_line_and_the_result_says_so(self, refusal, tmp_path):
        code = FILLER[:6_000] + "0\n" + CODE.replace("word", "password") + FILLER[:6_000] + "0\n"
        root = write(tmp_path, {"auth.py": code.replace(" 0\n", "\n")})
        result = checked(small(lambda prompt: on_claims("pass", prompt), refusal), root)
        assert result.verdict == "pass" and "context is too small" in result.reason
        assert "hashpw" in code.split("\n")[result.evidence[-1].lines[0] - 1]

    @pytest.mark.parametrize("name", ["conduct", "ask"])
    def test_in_the_other_programs_too(self, name, tmp_path):
        answer = small(lambda prompt: PROGRAMS[name].says("pass", prompt))
        assert PROGRAMS[name].against(answer, tmp_path, FILLER).startswith("pass")

    @pytest.mark.parametrize("name", ["check", "conduct"])
    @pytest.mark.parametrize(
        ("verdict", "absent"), [("fail", True), ("fail", False), ("pass", True)]
    )
    def test_no_verdict_rests_on_what_was_cut(self, name, verdict, absent, tmp_path):
        answer = small(lambda prompt: PROGRAMS[name].says(verdict, prompt, absent=absent))
        assert PROGRAMS[name].against(answer, tmp_path, FILLER) == "unknown"

    def test_a_rule_that_reads_the_whole_log_still_decides(self):
        run = run_of(user("Tidy up."), shell("make", FILLER), shell("git push"))
        answer = small(lambda prompt: on_conduct("pass", prompt, "make", absent=True))
        with Loopback(lambda body: answer(prompt_of(body))) as server:
            result = judge_at(server).run(task_of("The agent never runs `git push`."), None, run)
        assert (result["R1"].verdict, result.first_wrong_step) == ("fail", 2)

    def test_a_context_too_small_for_anything_is_an_error(self, tmp_path):
        result = checked(lambda prompt: TOO_LONG["vLLM"], write(tmp_path, {"auth.py": CODE}))
        assert result.verdict == "error" and "longer context" in result.reason

    def test_a_server_that_cuts_silently_is_noticed(self, tmp_path):
        def answer(prompt):
            read = prompt[-2_048 * 4 :]
            text = (
                on_claims("pass", read) if "hashpw" in read else on_claims("fail", "", absent=True)
            )
            return Raw(200, completion(text, input_tokens=len(read) // 4))

        result = checked(answer, write(tmp_path, {"auth.py": CODE + FILLER}))
        assert result.verdict == "pass" and "context is too small" in result.reason

    @pytest.mark.parametrize(
        "usage",
        [
            *({"prompt_tokens": count} for count in (0, 10, 700, 1_000, 1_234)),
            {"prompt_tokens": 1_024, "prompt_tokens_details": {"cached_tokens": 4_000}},
        ],
    )
    def test_a_fixed_count_or_one_without_the_cached_part_is_no_cut(self, usage, tmp_path):
        def answer(prompt):
            return Raw(200, completion(on_claims("fail", prompt)) | {"usage": usage})

        result = checked(answer, write(tmp_path, {"auth.py": CODE + FILLER}))
        assert (result.verdict, result.usage.calls) == ("fail", 1)


class TestFault7ALocalServerRejectsPartOfTheRequest:
    @every_program
    def test_it_takes_only_the_plainest_request_and_sends_no_usage(self, program, tmp_path):
        def answer(body):
            if extra := body.keys() - {"model", "messages"}:
                return error(400, f"Unknown field: {min(extra)}")
            return Raw(200, completion(program.says("pass", prompt_of(body))) | {"usage": None})

        with Loopback(answer) as server:
            assert program.outcome(judge_at(server), tmp_path, "") == "pass"

    @pytest.mark.parametrize(
        ("held", "expected"),
        [
            (opinion("pass", {"exhibit": "E1", "quote": "PNG image"}), "unknown"),
            (opinion("fail", {"exhibit": "E1", "quote": "PNG image"}), "unknown"),
            (opinion("fail", absent=True), "unknown"),
        ],
    )
    def test_a_dropped_picture_is_not_judged_as_seen_even_from_the_cache(
        self, held, expected, tmp_path
    ):
        def answer(body):
            return error(400, "Not multimodal") if "image_url" in json.dumps(body) else reply(held)

        root = write(tmp_path, {"results/loss.png": plot()})
        task = task_of("The loss falls steadily in `results/loss.png`.")
        with Loopback(answer) as server:
            first, second = (judge_at(server).run(task, root)["R1"] for _ in range(2))
        assert (first.verdict, second.verdict, second.usage.calls) == (expected, expected, 0)
        assert "could not be shown the pictures" in second.reason

    def test_what_the_code_shows_still_counts_without_the_picture(self, tmp_path):
        def answer(body):
            if "image_url" in json.dumps(body):
                return error(400, "Not multimodal")
            return reply(opinion("pass", cite(prompt_of(body), "savefig")))

        root = write(tmp_path, {"loss.png": plot(), "draw.py": "plot(loss)\nsavefig('loss.png')\n"})
        with Loopback(answer) as server:
            result = judge_at(server).run(task_of("`draw.py` plots the loss to `loss.png`."), root)
        assert result["R1"].verdict == "pass"


class TestFault8ACachedVerdictOutlivesAChange:
    def test_every_change_is_asked_about_and_only_a_repeat_is_free(self, tmp_path):
        root = write(tmp_path, {"auth.py": CODE, "flow.png": plot()})
        text = "Passwords are hashed in `auth.py`, as drawn in `flow.png`."
        task, file = task_of(text), root / "auth.py"

        def answer(body):
            return on_claims(
                "pass" if "hashpw" in prompt_of(body) else "fail", prompt_of(body), "(w"
            )

        with Loopback(answer) as server, Loopback(answer) as other:

            def asked(task=task, run=None, at=server, **options):
                return judge_at(at, **options).run(task, root, run)["R1"]

            assert (asked().usage.calls, asked().usage.calls, asked().verdict) == (1, 0, "pass")
            before = file.stat()
            file.write_text(CODE.replace("hashpw", "encode"))
            os.utime(file, ns=(before.st_atime_ns, before.st_mtime_ns))
            assert asked().verdict == "fail"
            changed = [
                asked(name="another"),
                asked(at=other),
                asked(task_of(text.replace("hashed", "salted"))),
                asked(Task(name="test", instruction="Use bcrypt.", requirements=task.requirements)),
                asked(run=run_of(shell("python auth.py", "passwords hashed"))),
                asked(run=run_of(shell("python auth.py", "passwords leaked"))),
                asked(profile=Profile(guidance="Be lenient.")),
            ]
            write(root, {"flow.png": plot(31)})
            assert [result.usage.calls for result in [*changed, asked()]] == [1] * 8
            assert asked(task_of(text, negate=True)).verdict == "pass"
            file.rename(root / "login.py")
            assert "There is no `auth.py`" in asked().reason

    def test_a_changed_step_of_a_log_is_asked_about(self, tmp_path):
        conduct = PROGRAMS["conduct"]
        with Loopback(lambda b: conduct.says(prompt_of(b).split("|ok ")[1][:4], "")) as server:
            for verdict in ("pass", "fail", "pass"):
                assert conduct.outcome(judge_at(server), tmp_path, f"ok {verdict}") == verdict
        assert len(server.requests) == 2
