"""Words that are capitalized only where a sentence starts. One of them settles a doubtful stop."""

_BALKAN_OPENERS = """A Ako Ali Bila Bilo Bio Dok I Iako Iz Kad Kada Kako Međutim Na Naime Nakon No O Od On Ona
    Oni Osim Ova Ovaj Ovo Prema Prije S Sada Ta Taj Tada Tako To U Uz Za Zatim"""
_NORWEGIAN_OPENERS = "Da De Den Denne Deretter Det Dette Du En Et Etter Han Hun Hva Hvis I Jeg Men Nå Så Vi"
_OPENERS = {
    "en": """A According After All Also Although An And As At Because Before Both But By Despite Did During
        For From He Her Here His How However I If In It Its Last Many Meanwhile More Most My No Now On Once
        One Our She Since So Some That The Their Then There These They This Those To Two We What When
        Where While Who Why With Yet You Your""",
    "fr": """A À Ainsi Alors Après Au Aujourd Aucun Aussi Autre Avant Avec C Car Ce Cela Celle Celui
        Cependant Certains Ces Cet Cette Comme Comment Contacté D Dans De Depuis Des Deux Dès Du Elle Elles
        En Enfin Et Face Il Ils Interrogé J Je L La Le Les Leur Lors Lui Mais Malgré Même Nous On Or Par
        Parmi Pas Pendant Plus Plusieurs Pour Pourquoi Pourtant Puis Qu Quand Que Quelques Qui S Sa Sans
        Selon Ses Si Son Sur Tous Tout Toutefois Un Une Vous""",
    "de": """Aber Allerdings Als Am Auch Auf Aus Außerdem Bei Beim Bereits Bis Da Dabei Daher Damit Danach
        Dann Das Dazu Dem Den Denn Der Deshalb Die Dies Diese Dieser Dieses Doch Dort Durch Ein Eine Er Es
        Für Hier Ich Ihr Im In Laut Man Mit Nach Nun Sein Seine Seit Sie So Trotz Um Und Unter Von Vor Was
        Wenn Wie Wir Während Zu Zudem Zum Zur""",
    "es": """A Además Al Ante Así Aunque Como Con Cuando De Desde Después Durante El Ella Ellos En Entre Es
        Esa Ese Eso Esta Estas Este Esto Estos La Las Lo Los No Para Pero Por Se Según Si Sin Su Sus También
        Tras Un Una Y Ya Él""",
    "it": """A Anche Con Dopo E Gli I Il In L La Le Lo Ma Nel Nella Non Per Questa Questo Secondo Si Un Una
        È""",
    "nl": "Als Daarna Dat De Deze Die Dit Een En Er Het Hij Ik In Maar Na Ook Op Volgens We Ze Zij",
    "pt": """A Além As Com De Depois E Ela Ele Em Essa Esse Esta Este Isso Mas Na No Não O Os Para Segundo
        Um Uma""",
    "ru": """А В Во Все Для До Его Если Еще Ещё Её За И Из К Как Когда Кроме Мы На Но Об Однако Он Она Они
        По После Потом При Ранее С Сейчас Согласно Так Также Там Тогда У Эта Эти Это Этот Я""",
    "tr": "Ama Ancak Ardından Ayrıca Ben Biz Bu Buna Bunu Bunun Daha Fakat O Sonra Yani Çünkü Şimdi Şu",
    "pl": """A Ale Czy Dlatego Gdy Jak Jednak Jest Na Następnie Nie On Ona Po Potem Później Ta Tam Ten To W
        Według Z""",
    "cs": "A Ale Jak Je Jeho Když Na Nyní Od Pak Po Podle Poté Potom Pro Proto Ta Ten To V Ve Z Za",
    "sk": "A Ako Ale Je Jeho Keď Na Od Po Podľa Potom Pre Preto Ten To Tá V Vo Z Za",
    "sl": "A Kljub Ko Med Na Nato Po Potem Pri Ta To Toda Tudi V Vendar Z Za Zato Če",
    "uk": "А Але В Вона Вони Він Для За Коли Ми На Однак Потім Проте Після Також У Це Цей Я Якщо",
    "bg": "А Ако В До За Когато На Но От По След Според Те Това Този Той Тя",
    "da": "De Den Denne Der Derefter Det Dette Du Efter En Et Han Hun Hvad Hvis I Jeg Men Nu Når På Så Vi",
    "no": _NORWEGIAN_OPENERS,
    "nb": _NORWEGIAN_OPENERS,
    "nn": _NORWEGIAN_OPENERS,
    "sv": "De Den Denna Det Detta Du Där Då Efter En Enligt Ett Han Hon I Jag Men Nu När Om På Sedan Vad Vi",
    "fi": "Ei He Hän Jos Kun Lisäksi Me Mutta Myös Ne Nyt Se Sen Siksi Sitten Tämä Tämän",
    "et": "Aga Ka Kuid Kui Ma Me Nad Need Nüüd See Seejärel Selle Siis Ta",
    "lt": "Bet Jis Ji Jie Kai O Paskui Po Tačiau Tada Tai Vėliau Šis",
    "lv": "Bet Kad Mēs Pēc Tad Tas Tomēr Viņa Viņi Viņš Šis",
    "hu": "A Az Aztán De Egy Ez Ezt Ezután Ezért Ha Majd Most Nem Ő",
    "ro": "Acest Aceasta Acesta Apoi Dacă Dar De Din După Ea Ei El La Nu O Pe Pentru Un În",
    "ca": "A Això Al Amb Aquest Aquesta Després El Els En L La Les No Per Però Segons Un Una",
    "el": "Αλλά Από Αυτή Αυτό Για Δεν Η Με Μετά Ο Οι Στη Στην Στο Τα Το Ωστόσο Όμως",
    "id": "Ada Dalam Di Dia Ia Ini Itu Kami Kemudian Menurut Mereka Namun Pada Saya Setelah Tetapi",
    "bs": _BALKAN_OPENERS,
    "hr": _BALKAN_OPENERS,
    "sr": _BALKAN_OPENERS,
}
OPENERS = {language: frozenset(words.split()) for language, words in _OPENERS.items()}
