import os
import signal
import threading
import time
from concurrent.futures import ThreadPoolExecutor

from judge.shelf import Shelf


def test_threads_share_more_files_than_are_kept_open(tmp_path, caplog):
    def round_trip(number):
        shelf = Shelf(tmp_path, f"shelf{number % 10 if number % 4 else 0}")
        values = {f"{number}-{key}": bytes([key]) for key in range(30)}
        shelf.put(values)
        return shelf.get(values) == values

    with ThreadPoolExecutor(8) as pool:
        assert all(pool.map(round_trip, range(100)))
    assert not caplog.text


def test_a_fork_made_while_a_thread_writes_can_use_the_shelf(tmp_path):
    shelf, writing = Shelf(tmp_path, "shelf"), threading.Event()

    class Slow(dict):
        def items(self):
            writing.set()
            time.sleep(0.1)
            yield from super().items()

    threading.Thread(target=shelf.put, args=(Slow(key=b"value"),)).start()
    assert writing.wait(30)
    if not (child := os.fork()):
        signal.signal(signal.SIGALRM, signal.SIG_DFL)
        signal.alarm(20)
        os._exit(shelf.get(["key"]) != {"key": b"value"})
    assert os.waitpid(child, 0)[1] == 0
