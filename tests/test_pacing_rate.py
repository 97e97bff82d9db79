"""Limits on a simulated clock, where an hour of requests takes a moment."""

import heapq
import math
import random
from collections import deque

import pytest

from judge.models.pacing.quota import Quota
from judge.models.pacing.rate import Rate

CALLS, THREADS, LATENCY = 600, 32, 0.5
WAITS = {"none": lambda seconds: None, "whole seconds": math.ceil}


def bucket(per_second, burst):
    level, last = burst, 0

    def wait(now):
        nonlocal level, last
        level, last = min(burst, level + (now - last) * per_second), now
        if level < 1:
            return (1 - level) / per_second
        level -= 1
        return 0

    return wait


def window(most, seconds):
    times = deque(maxlen=most)

    def wait(now):
        if len(times) == most and times[0] + seconds > now:
            return times[0] + seconds - now
        times.append(now)
        return 0

    return wait


def simulate(server, named):
    """The seconds that all calls take, and the 429s. A server gives the wait, or 0 to accept."""
    rate, now, done, refused = Rate(0.25), 0.0, 0, 0
    ready, events = THREADS, []
    while done < CALLS:
        while ready and rate.due(now) <= now:
            ready, now = ready - 1, now + 1e-6
            rate.sent(now)
            heapq.heappush(events, (now + 0.01, "arrives", now))
        turn = min(max(rate.due(now), now + 1e-3), now + 0.1) if ready else math.inf
        now = max(now, min(turn, events[0][0] if events else math.inf))
        while events and events[0][0] <= now:
            _, kind, sent = heapq.heappop(events)
            if kind != "arrives":
                done, ready = done + (kind == "answered"), ready + 1
            elif wait := server(now):
                refused += 1
                rate.refused(sent, now, named(wait))
                heapq.heappush(events, (now + (named(wait) or 0.4), "retried", sent))
            else:
                heapq.heappush(events, (now + LATENCY, "answered", sent))
    return now, refused


@pytest.mark.parametrize("named", WAITS)
@pytest.mark.parametrize(
    ("kind", "size", "per_second"),
    [
        (bucket, (20, 2), 20),
        (bucket, (5, 60), 5),
        (bucket, (0.5, 3), 0.5),
        (window, (10, 1), 10),
        (window, (20, 5), 4),
    ],
)
def test_a_limit_that_no_one_named_is_found_and_mostly_used(kind, size, per_second, named):
    seconds, refused = simulate(kind(*size), WAITS[named])
    assert CALLS / seconds > 0.65 * per_second
    assert refused < 0.15 * CALLS


@pytest.mark.parametrize("named", WAITS)
def test_refusals_at_random_do_not_slow_everyone_to_a_crawl(named):
    def took(seed):
        chance = random.Random(seed)
        return simulate(lambda now: 0.5 * (chance.random() < 0.3), WAITS[named])[0]

    retries = 0.3 / 0.7 * (WAITS[named](0.5) or 0.4)
    ideal, times = CALLS * (LATENCY + retries) / THREADS, sorted(map(took, range(10)))
    assert times[5] < 1.6 * ideal and times[-1] < ideal + 60


def test_the_rate_recovers_when_the_limit_is_lifted():
    limit = bucket(2, 2)
    seconds, _ = simulate(lambda now: limit(now) if now < 10 else 0, math.ceil)
    assert seconds < 0.25 * CALLS / 2


def test_a_named_wait_holds_everyone_back_and_then_costs_little():
    rate = Rate(0.25)
    for now in (0, 0.1):
        rate.sent(now)
    rate.refused(0.1, 0.2, 7)
    assert rate.due(1) >= 7.2
    assert rate.due(10) <= 10


@pytest.mark.parametrize("seed", range(5))
def test_no_minute_holds_more_than_the_limit_and_most_of_it_is_used(seed):
    chance, quota, now, taken = random.Random(seed), Quota(10_000), 0.0, []
    for amount in (chance.randint(50, 1_500) for _ in range(300)):
        now = max(now, quota.due(amount))
        quota.take(amount, now)
        taken.append((now, amount))
    assert max(sum(n for t, n in taken if s <= t < s + 59.999) for s, _ in taken) <= 10_000
    assert sum(amount for _, amount in taken) / now * 60 > 8_500


def test_a_request_above_the_limit_has_a_minute_to_itself():
    quota = Quota(100)
    assert quota.due(1_000_000) <= 0
    quota.take(1_000_000, 0)
    assert quota.due(1_000_000) == quota.due(1) == 60


def test_the_servers_count_replaces_our_guess():
    quota = Quota(6_000)
    quota.correct(quota.take(100, 0), 700)
    assert quota.due(100) == pytest.approx(7)
