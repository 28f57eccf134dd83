"""Code's own sentences in the limitations. Unlike the labels, no writer translates them."""

import re

from core.evidence.language import guess_language
from core.evidence.main_points import main_points_of
from core.records.answer import Labels

PART_WAS_READ = "Only part of “{}” was read: {} of its {} passages, spread evenly."
SOME_FILES_WERE_READ = "Only {} of the {} files were read. Name the one you mean."
NAMED_LIKE_AN_ORDER = (
    "Files not read through, as the name reads like an order: {}. Rename them to have them read."
)
PART_WAS_REMOVED = "Part of the draft was removed, as its quotes did not support it."
FOUND_WEAK = "The agent's own review found this answer weak{}."
PART_WAS_UNCHECKED = "Part of the draft was left out, as it could not be checked."
NOT_REVIEWED = "This answer was not reviewed, so it may leave something out."

_TRANSLATIONS = {
    main_points_of("{}"): {
        "de": "Was sind die Kernaussagen von „{}“?",
        "fr": "Quels sont les points principaux de « {} » ?",
        "es": "¿Cuáles son los puntos principales de «{}»?",
        "pt": "Quais são os pontos principais de “{}”?",
        "it": "Quali sono i punti principali di «{}»?",
        "nl": "Wat zijn de hoofdpunten van “{}”?",
    },
    PART_WAS_READ: {
        "de": "„{}“ wurde nur teilweise gelesen: {} von {} Abschnitten, gleichmäßig verteilt.",
        "fr": "« {} » n'a été lu qu'en partie : {} passages sur {}, répartis régulièrement.",
        "es": "Solo se leyó parte de «{}»: {} de sus {} pasajes, repartidos por igual.",
        "pt": "Só foi lida parte de “{}”: {} dos seus {} trechos, distribuídos por igual.",
        "it": "«{}» è stato letto solo in parte: {} passaggi su {}, a intervalli regolari.",
        "nl": "“{}” is maar deels gelezen: {} van de {} passages, gelijkmatig verspreid.",
    },
    SOME_FILES_WERE_READ: {
        "de": "Nur {} der {} Dateien wurden gelesen. Nennen Sie die gemeinte Datei.",
        "fr": "Seuls {} des {} fichiers ont été lus. Nommez celui qui vous intéresse.",
        "es": "Solo se leyeron {} de los {} archivos. Indique a cuál se refiere.",
        "pt": "Só foram lidos {} dos {} arquivos. Indique a qual se refere.",
        "it": "Sono stati letti solo {} dei {} file. Indichi quello che intende.",
        "nl": "Slechts {} van de {} bestanden zijn gelezen. Noem het bestand dat u bedoelt.",
    },
    NAMED_LIKE_AN_ORDER: {
        "de": "Nicht gelesene Dateien, deren Name wie ein Befehl klingt: {}. Bitte umbenennen.",
        "fr": "Fichiers non lus, car leur nom ressemble à un ordre : {}. Renommez-les.",
        "es": "Archivos no leídos porque su nombre parece una orden: {}. Cámbieles el nombre.",
        "pt": "Arquivos não lidos porque o nome parece uma ordem: {}. Mude o nome deles.",
        "it": "File non letti perché il nome sembra un ordine: {}. Li rinomini.",
        "nl": "Niet gelezen bestanden, omdat de naam op een opdracht lijkt: {}. Hernoem ze.",
    },
    PART_WAS_REMOVED: {
        "de": "Ein Teil des Entwurfs wurde entfernt, da die Zitate ihn nicht belegen.",
        "fr": "Une partie du texte a été retirée, car les citations ne l'étayaient pas.",
        "es": "Se eliminó parte del borrador porque las citas no la respaldaban.",
        "pt": "Parte do rascunho foi removida porque as citações não a sustentavam.",
        "it": "Parte della bozza è stata tolta perché le citazioni non la confermavano.",
        "nl": "Een deel van het concept is verwijderd, omdat de citaten het niet staven.",
    },
    FOUND_WEAK: {
        "de": "Die eigene Prüfung des Agenten hat diese Antwort als schwach bewertet.",
        "fr": "À la relecture, l'agent a jugé cette réponse faible.",
        "es": "En su propia revisión, el agente consideró floja esta respuesta.",
        "pt": "Na sua própria revisão, o agente considerou esta resposta fraca.",
        "it": "Nella sua revisione, l'agente ha giudicato debole questa risposta.",
        "nl": "Bij de eigen controle vond de agent dit antwoord zwak.",
    },
    PART_WAS_UNCHECKED: {
        "de": "Ein Teil des Entwurfs fehlt, da er nicht geprüft werden konnte.",
        "fr": "Une partie du texte a été omise, faute d'avoir pu être vérifiée.",
        "es": "Se omitió parte del borrador porque no se pudo comprobar.",
        "pt": "Parte do rascunho foi omitida porque não pôde ser verificada.",
        "it": "Parte della bozza è stata omessa perché non è stato possibile verificarla.",
        "nl": "Een deel van het concept is weggelaten, omdat het niet te controleren was.",
    },
    NOT_REVIEWED: {
        "de": "Diese Antwort wurde nicht abschließend geprüft, daher kann etwas fehlen.",
        "fr": "Cette réponse n'a pas été relue et peut donc être incomplète.",
        "es": "Esta respuesta no se revisó, por lo que puede estar incompleta.",
        "pt": "Esta resposta não foi revisada, por isso pode estar incompleta.",
        "it": "Questa risposta non è stata rivista, quindi può essere incompleta.",
        "nl": "Dit antwoord is niet nagekeken en kan dus onvolledig zijn.",
    },
}


def language_of(question: str, labels: Labels) -> str:
    """Of the answer's fixed words, which stay English unless a writer translated the labels."""
    return "en" if labels == Labels() else guess_language(question)


def translated(notice: str, language: str) -> str:
    """As it was, if code does not know the sentence or the language."""
    for template, by_language in _TRANSLATIONS.items():
        pattern = "(.*)".join(map(re.escape, template.split("{}")))
        if language in by_language and (found := re.fullmatch(pattern, notice)):
            return by_language[language].format(*found.groups())
    return notice
