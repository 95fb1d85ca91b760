from random import Random

import prometheus_client
from prometheus_client import REGISTRY, CollectorRegistry

from hopstar_server.histogram import Histogram


def samples(histogram):
    [family] = histogram.collect()
    return [sample[:3] for sample in family.samples if not sample.name.endswith("_created")]


def test_it_reports_what_the_librarys_histogram_does(cleanup):
    bounds, chance = (0.001, 0.25, 1), Random(1)
    ours = Histogram("compared_seconds", "", bounds)
    cleanup.callback(REGISTRY.unregister, ours)
    theirs = prometheus_client.Histogram(
        "compared_seconds", "", buckets=bounds, registry=CollectorRegistry()
    )
    for value in (0, *bounds, *(chance.expovariate(2) for _ in range(100))):
        ours.observe(value)
        theirs.observe(value)
    assert samples(ours) == samples(theirs)
