from .fresh_process import alone_in_its_process, on_linux, printed_by, unsanitized


@on_linux
@unsanitized
@alone_in_its_process
def test_a_search_holds_only_a_few_of_its_leaves_at_a_time():
    scenario = """
    def peak():
        return next(1024 * int(line.split()[1]) for line in open("/proc/self/status") if line.startswith("VmHWM"))
    sizes, before = [], peak()
    bots.search(starts("short", 10), lambda rows: sizes.append(len(rows)) or np.zeros(len(rows)), depth=2)
    print(peak() - before, sum(sizes) * batch.POSITION.itemsize)
    """
    grown, all_leaves = map(int, printed_by(scenario))
    assert grown < 16e6 < all_leaves / 3
