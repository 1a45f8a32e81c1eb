"""What is made on first use: the bear-off table and the shipped networks."""

from engine.fresh_process import on_linux, printed_by


def test_threads_that_begin_together_share_one_table_and_one_network():
    scenario = """
        from concurrent.futures import ThreadPoolExecutor
        from nardy_core.bots.networks.network import _shipped_nets, shipped_path
        from nardy_core.engine.bearoff import shared_table
        from nardy_core.position import Variant

        path, barrier = shipped_path(Variant.of(start)), threading.Barrier(4)

        def first_use(make):
            barrier.wait()
            return make()

        with ThreadPoolExecutor(4) as pool:
            for make in (shared_table, lambda: _shipped_nets(path)):
                print(len(set(map(id, list(pool.map(first_use, [make] * 4))))))
    """
    assert printed_by(scenario) == ["1", "1"]


@on_linux
def test_a_forked_child_does_not_wait_for_a_thread_that_it_lacks():
    scenario = """
        from nardy_core.engine.once import made_once

        begun, forked = threading.Event(), threading.Event()
        threading.Thread(target=made_once(lambda: (begun.set(), forked.wait()))).start()
        begun.wait()
        if not os.fork():
            signal.alarm(100)
            os._exit(bots.bearoff.mean_rolls({1: 2}) < 0.99)
        forked.set()
        print(os.wait()[1])
    """
    assert printed_by(scenario) == ["0"]
