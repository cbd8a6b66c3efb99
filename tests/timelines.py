"""What the rows of any one run must keep to, by the rules of the loop alone."""

from collections import Counter

TIMERS, PENDING, POLL, PENDING_AGAIN, CHECK, CLOSE, STOPPED = range(7)
RANKS = {"timers": TIMERS, "pending": PENDING, "poll": POLL, "check": CHECK, "close": CLOSE}
PHASE_OF_QUEUE = {"timers": "timers", "pending": "pending", "I/O": "poll", "immediates": "check",
                  "closing": "close"}

# These queues are emptied by the first such phase that begins.
EMPTIED_IN = {"pending": PENDING, "immediates": CHECK, "closing": CLOSE}


def paths_of(branch, before=()):
    """From the number of each outcome to the rows on the way to it."""
    rows = [*before, *branch["rows"]]
    if "branches" not in branch:
        return {branch.get("outcome"): rows}
    return {number: path for way in branch["branches"]
            for number, path in paths_of(way, rows).items()}


def places_of(rows):
    """An (iteration, rank of phase) for each row."""
    place = (0, STOPPED)
    for row in rows:
        if "iteration" not in row:
            place = (place[0], STOPPED)
        elif row["phase"] == "pending" and (row["iteration"], PENDING) < place:
            place = (row["iteration"], PENDING_AGAIN)
        else:
            place = (row["iteration"], RANKS[row["phase"]])
        yield place


def key_of(callback):
    return callback["name"], callback.get("line"), callback.get("file")


def waiting_in(row, name):
    """The callbacks that are listed in a queue, and whether those are all."""
    queue = next((queue for queue in row["waiting"] if queue["queue"] == name), None)
    return (Counter(map(key_of, queue["callbacks"])), not queue["more"]) if queue else ({}, True)


def may_wait(callback, row):
    listed, is_whole = waiting_in(row, callback["queue"])
    return key_of(callback) in listed or not is_whole


def trips_of(row):
    return int(row["name"].split("(")[1].split()[0]) if "trips" in row["name"] else 1


def faults_of_order(rows, places):
    for index, row in enumerate(rows):
        if index and places[index] < places[index - 1]:
            yield index, "goes back in time"
        if PHASE_OF_QUEUE.get(row.get("queue"), row["phase"]) != row["phase"]:
            yield index, "is in the wrong phase"


def faults_of_trips(rows, places):
    """Each trip through the pool takes a poll of its own."""
    for index, row in enumerate(rows):
        if row["kind"] != "job":
            continue
        before = index - 1
        while before > 0 and may_wait(row, rows[before]):
            before -= 1
        iteration, rank = places[before]
        if row["iteration"] < iteration + (rank > POLL) + trips_of(row) - 1:
            yield index, "ends before its trips can"


def faults_of_batches(rows, places):
    """Check and close run only what waited when they began. An exception restarts check."""
    for index, row in enumerate(rows[1:], 1):
        if row["kind"] not in ("immediate", "close"):
            continue
        batch = [rows[at] for at in range(index) if places[at] == places[index]]
        if not (all(may_wait(row, earlier) for earlier in batch) or
                any(earlier["kind"] == "uncaught" for earlier in batch)):
            yield index, "was not waiting when its phase began"


def faults_of_delay(rows, places):
    for name, rank in EMPTIED_IN.items():
        deadlines = {}
        for index, (row, place) in enumerate(zip(rows, places)):
            listed, _ = waiting_in(row, name)
            if any(deadline < place for key, deadline in deadlines.items()
                   if key in listed or key == key_of(row)):
                yield index, f"comes after a phase that should have emptied {name}"
            deadlines.pop(key_of(row), None)
            next_phase = (place[0] + (place[1] >= rank), rank)
            deadlines = {key: deadlines.get(key, next_phase) for key in listed
                         if "iteration" in row or row["phase"] == "script"}


def faults_of(rows):
    places = list(places_of(rows))
    checks = faults_of_order, faults_of_trips, faults_of_batches, faults_of_delay
    return [f"{rows[index]['name']} in iteration {places[index][0]} (row {index}) {words}"
            for check in checks for index, words in check(rows, places)]
