import logging

from bot.cli.demo.table import is_worth_logging


def test_only_the_missed_exit_status_of_a_killed_decoder_is_left_out():
    def logged(text):
        return is_worth_logging(logging.makeLogRecord({"msg": text}))

    assert not logged("Unknown child process pid %d, will report returncode 255")
    assert not logged("child process pid %d exit status already read:  will report returncode 255")
    assert logged("Task exception was never retrieved")
