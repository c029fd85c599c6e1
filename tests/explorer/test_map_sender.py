from knn_explorer.stage.map_sender import MapSender
from knn_explorer.stage.part_builder import PartBuilder
from knn_explorer.stage.requests import Request
from knn_explorer.stage.wire import read_part


def test_a_large_map_does_not_wait_for_its_k_to_be_tuned(open_link, inline):
    visit = open_link("data=moons&size=5000&beside=rival:tree&tune=1")

    class Unhurried(PartBuilder):
        is_tuning = True

        def fetch(self, purpose, *rest):
            return None if purpose == "tuning" and self.is_tuning else super().fetch(purpose, *rest)

    sender = MapSender(Unhurried(visit.new_client()), 0)

    def fixed_k():
        sender.gather(visit.results, visit.words, Request(), False)
        return next(read_part(each.content)["fixedK"] for each in sender.take_parts() if each.slot == "scene")

    assert fixed_k() is None and "tuning" in sender.missing
    sender.builder.is_tuning = False
    assert fixed_k() == visit.results.scores().validation.best_k and "tuning" not in sender.missing
