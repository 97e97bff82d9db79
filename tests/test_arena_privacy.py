import re
import stat

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from judge.arena.privacy import mask_and_cut, mask_personal
from judge.arena.privacy.pseudonyms import KEY, KEY_FILE, PSEUDONYM, Key, load_key
from judge.errors import InputError

HIDDEN = {
    "write to mira.okafor+ci@northwind.example.": "write to [email].",
    "mailto:sean.o'dowd@163.com": "mailto:[email]",
    "to='jürgen@müller.de'": "to='[email]'",
    "?to=mira%40northwind.io&x=1": "?to=[email]&x=1",
    "我的邮箱是mira@northwind.cn谢谢": "我的邮箱是[email]谢谢",
    "mira@buildbox:~/app$ ls": "[host]:~/app$ ls",
    "ssh deploy@10.4.0.17": "ssh [host]",
    "postgres://app:s3cretpw@db7.northwind.io/x": "postgres://app:[masked]@[host]/x",
    "+1 (415) 555-0132 or +44 20 7946 0958": "[phone] or [phone]",
    "415.555.0132, or 1-800-555-0199.": "[phone], or [phone].",
    "(415) 555-0132": "[phone]",
    "+14155550132": "[phone]",
    "+49 (0)30 901820": "[phone]",
    "on 020 7946 0958 or 07700 900123": "on [phone] or [phone]",
    "au 06 12 34 56 78": "au [phone]",
    "call me at 4155550132": "call me at [phone]",
    "电话+86 138 0013 8000。": "电话[phone]。",
    "http://192.168.1.20:8080/a": "http://[ip]:8080/a",
    "ping 203.0.113.9.": "ping [ip].",
    "10.0.0.1-10.0.0.9, 172.16.0.0/12": "[ip]-[ip], [ip]/12",
    "[2001:db8::8a2e:370:7334]:443": "[[ip]]:443",
    "inet6 fe80::1ff:fe23:4567:890a%eth0": "inet6 [ip]%eth0",
    "addr:2001:0db8:85a3:0000:0000:8a2e:0370:7334.": "addr:[ip].",
    "ether 3c:22:fb:0a:91:7e or 3C-22-FB-0A-91-7E": "ether [mac] or [mac]",
    "db-3.prod.internal:5432 and miras-air.local": "[host]:5432 and [host]",
    "https://wiki.corp.northwind.com/x": "https://[host]/x",
    "on ip-10-0-3-17 at http://buildbox:8080": "on [host] at http://[host]:8080",
    "/home/mira/app/main.py": "/home/[user]/app/main.py",
    "in /Users/mira.okafor.": "in /Users/[user].",
    "cp /home/mira to src/x": "cp /home/[user] to src/x",
    "/home/张伟/app": "/home/[user]/app",
    r"C:\Users\Mira Okafor\app": r"C:\Users\[user]\app",
    r"c:\\users\\mira\\app": r"c:\\users\\[user]\\app",
    "/mnt/c/Users/Mira Okafor/app": "/mnt/c/Users/[user]/app",
    "file%3A%2F%2F%2Fhome%2Fmira%2Fapp": "file%3A%2F%2F%2Fhome%2F[user]%2Fapp",
    "projects/-Users-mira-okafor-app/1.jsonl": "projects/-Users-[user]/1.jsonl",
    "projects/C--Users-mira-app/1.jsonl": "projects/C--Users-[user]/1.jsonl",
    "-home-mira-app": "-home-[user]",
    "~mira/notes": "~[user]/notes",
    "key sk-" + "a1B2" * 8: "key [masked]",
    "my password is tulip4river": "my password is [masked]",
    "card 4111 1111 1111 1111": "card [masked]",
}
KEPT = (
    "Python 3.11.7, v1.2.3.4, version 10.0.0.1, opencv-python==4.9.0.80, Chrome/120.0.0.0",
    "10.0.19045.3803 and 1.2.3.4.5 and lib-4.9.0.80.tar.gz",
    "2025-03-14 09:26:53.589, 2025-03-14T09:26:53+01:00, 14.03.2025, 03/14/2025, 25-03-14-09-26-53",
    "01.02.2025 10:30, 01-02-2025, Fri Mar 14 09:26:53 2025 +0100",
    "1741944413 and 1741944413589 and order 4155550132",
    "550e8400-e29b-41d4-a716-446655440000, commit 9fceb02d0ae5, call_8Hq2Lm",
    "react@18.2.0 @types/node@latest actions/checkout@v4 logo@2x.png git@github.com:a/b.git",
    "+@pytest.fixture\n@@ -120,7 +120,9 @@ x = a@b",
    "items[1::2] rows[2000::2] std::vector dead::beef",
    "http://localhost:3000 127.0.0.1 0.0.0.0 ::1 https://docs.python.org/3/",
    "threading.local() .env.local settings.local.json com.acme.internal.Util",
    "src/home/index.tsx /api/users/42 ~/notes work-from-home-policy --home-dir",
    "claude-3-5-sonnet-20241022 gpt-4o-2024-08-06 claude-3-5-sonnet@20240620",
    "-rw-r--r-- 1 644 120 4096 250 300 4000 12",
)


@pytest.mark.parametrize(("text", "masked"), HIDDEN.items())
def test_what_is_private_is_hidden_once(text, masked):
    assert mask_personal(text) == masked
    assert mask_personal(masked) == masked


@pytest.mark.parametrize("text", KEPT)
def test_versions_dates_and_ids_stay(text):
    assert mask_personal(text) == text


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.ip_addresses(network="2001:db8::/32") | st.ip_addresses(network="10.0.0.0/8"))
def test_any_address_is_hidden(address):
    assert mask_personal(f"from {address}, twice") == "from [ip], twice"


@pytest.mark.parametrize("letters", [20, 300, 3_000])
def test_no_cut_leaves_part_of_an_address(letters):
    for shift in range(0, 70, 7):
        text = " " * shift + f"{'mira' * 12}@northwind.example +1 415 555 0132 " * 150
        cut = mask_and_cut(text, letters)
        assert len(cut) <= letters
        assert not re.search(r"mira|north|\d", cut)


def test_long_runs_that_nearly_match_end():
    for unit in ("a", "a.", "a@", "a'", "1.", "1 ", "f:", "-", "/", "\\", "a-", "-home", "sk-"):
        text = ".local /home @ 1234567 " + unit * (30_000 // len(unit))
        assert mask_personal(text).startswith(".local")


def test_a_pseudonym_depends_on_the_user_and_the_key():
    one, other = Key(b"a" * 16, "one"), Key(b"b" * 16, "other")
    assert PSEUDONYM.fullmatch(one.pseudonym("mira"))
    assert one.pseudonym("mira") == one.pseudonym(" mira ")
    assert len({one.pseudonym("mira"), one.pseudonym("ravi"), other.pseudonym("mira")}) == 3


def test_an_id_in_a_text_becomes_the_pseudonym():
    key = Key(b"a" * 16, "one")
    name = key.pseudonym("mira")
    assert key.renamer("mira")("Mira's mira_1, admiral") == f"{name}'s {name}_1, admiral"
    assert key.renamer("42")("exit code 42") == "exit code 42"
    rename = key.renamer("user")
    assert rename(rename("user")) == key.pseudonym("user")


def test_the_key_is_made_once_for_its_owner_alone(tmp_path, monkeypatch):
    monkeypatch.delenv(KEY)
    monkeypatch.setenv(KEY_FILE, str(file := tmp_path / "keys" / "arena.key"))
    assert load_key().fingerprint == load_key().fingerprint
    assert stat.S_IMODE(file.stat().st_mode) == 0o600
    monkeypatch.setenv(KEY, "short")
    with pytest.raises(InputError, match="at least 16"):
        load_key()
