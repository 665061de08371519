from .chains.last_die import LastDie
from .chains.settling import SettlingChain
from .chains.stepper import ChainStepper
from .chains.waiting_time import WaitingTime
from .chance.bell_pile import BellPile
from .chance.box_stack import BoxStack
from .chance.galton_board import GaltonBoard
from .chance.overlap_counter import OverlapCounter
from .chance.pattern_tally import PatternTally
from .chance.roll_five import RollFive
from .classroom.fairness_test import FairnessTest
from .classroom.homework_desk import HomeworkDesk
from .framework.activity import Activity
from .inference.crowd_filter import CrowdFilter
from .inference.interval_stack import IntervalStack
from .kniffel.adviser import KniffelAdviser
from .kniffel.game import KniffelGame
from .kniffel.keep_quiz import KeepQuiz
from .kniffel.strategy_race import StrategyRace
from .practice.answer import Answer
from .practice.chapter import Practice
from .practice.guess import Guess, LookBack
from .practice.mixed import MixedPractice
from .zehntausend.adviser import ZehntausendAdviser
from .zehntausend.game import ZehntausendGame
from .zehntausend.printed_sheet import ZehntausendSheet
from .zehntausend.score_explorer import ScoreExplorer
from .zehntausend.threshold_rule import ThresholdRule

__all__ = [
    "Activity",
    "Answer",
    "BellPile",
    "BoxStack",
    "ChainStepper",
    "CrowdFilter",
    "FairnessTest",
    "GaltonBoard",
    "Guess",
    "HomeworkDesk",
    "IntervalStack",
    "KeepQuiz",
    "KniffelAdviser",
    "KniffelGame",
    "LastDie",
    "LookBack",
    "MixedPractice",
    "OverlapCounter",
    "PatternTally",
    "Practice",
    "RollFive",
    "ScoreExplorer",
    "SettlingChain",
    "StrategyRace",
    "ThresholdRule",
    "WaitingTime",
    "ZehntausendAdviser",
    "ZehntausendGame",
    "ZehntausendSheet",
]
