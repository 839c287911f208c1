"""Closed lists of Japanese words."""

import re

# Slurs and obscenities, beyond those that a dictionary marks. Each is withheld in any spelling of
# kana. Some are also parts of harmless words, as 土人 is of 土人形, so only the whole word counts.
OFFENSIVE = frozenset(
    """
    土人 非人 蛮人 蕃人 土民 南蛮人 紅毛 紅毛人 露助 ろすけ 鮮人 三国人 支那 志那 あめ公
    じゃっぷ くろんぼ 黒奴 混血児 合いの子 合の子 あいのこ 賤民 賎民 新平民 部落民 河原者 えた
    狂人 気狂い 気狂 気違 気ちがい 瘋癲 癲狂 低能 低脳 低能児 精薄 痴愚 魯鈍 知恵遅れ
    がいじ 片輪 かたわ 不具 不具者 廃人 癈人 畸形児 奇形児 盲 めくら 聾 つんぼ 唖 啞 唖者 跛
    びっこ ちんば 躄 いざり 傴僂 せむし 佝僂 侏儒 どもり 吃り やぶにらみ 藪睨み 癩 癩病
    らい病 かったい
    乞食 こじき るんぺん 屠殺人 隠亡 私生児 父無し子 おかま ほも れず 男女郎 売女
    淫売 淫売婦 醜業婦 あばずれ 阿婆擦れ 莫連 石女 醜女 ぶす やりまん 糞 くそ
    糞野郎 くそったれ 糞垂れ 糞ったれ ちんこ ちんぽ ちんぽこ まんこ おまんこ おめこ 金玉 きんたま
    ふぁっく せんずり 千擦り 婆あ ばばあ 糞婆 爺い じじい 糞爺
    """.split()  # noqa: SIM905
)
# A word that has one of these anywhere in it is withheld too.
_OFFENSIVE_PARTS = re.compile(
    "気違い|きちがい|基地外|毛唐|穢多|ちゃんころ|黒ん[坊ぼ]|支那人|白痴|知恵遅れ|精神薄弱|特殊部落|淫売"
)
TO_KATAKANA = {code: code + 0x60 for code in range(0x3041, 0x3097)}
TO_HIRAGANA = {katakana: hiragana for hiragana, katakana in TO_KATAKANA.items()}


def is_offensive(word: str) -> bool:
    spelled = word.translate(TO_HIRAGANA)
    return spelled in OFFENSIVE or _OFFENSIVE_PARTS.search(spelled) is not None
