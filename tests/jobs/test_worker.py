from jobs.worker import QUEUE, celery_app
from tests.support import programs


def test_a_worker_can_take_another_message_though_redis_stopped_before_it_acknowledged_the_last(settings):
    with programs.Redis() as broker:
        settings.REDIS_URL = broker.url
        with celery_app().connection() as connection:
            queue = connection.SimpleQueue(QUEUE)
            queue.channel.basic_qos(prefetch_count=1)
            queue.put("job")
            message = queue.get(timeout=programs.PATIENCE_SECONDS)
            assert not queue.channel.qos.can_consume()

            broker.stop()
            message.ack()

            assert queue.channel.qos.can_consume()
            broker.start()
