"""Messages that are easy to misread, by kind. Model-written and model-labelled.

Each case is the talk so far, then the status and table that should follow. A line that starts
with "me:" is from seat 0; any other is from seat 1.
"""


def price(listed):
    return {
        "issues": [{"name": "price", "kind": "number", "reference": listed}],
        "sides": [{"prefs": {"price": {"wants": w}}} for w in ("low", "high")],
    }


JOB = {
    "issues": [
        {"name": "salary", "kind": "number", "min": 90000, "max": 150000},
        {"name": "signing bonus", "kind": "number", "min": 0, "max": 30000},
        {"name": "vacation days", "kind": "number", "min": 15, "max": 35},
        {"name": "start", "kind": "choice", "options": ["January", "March", "June"]},
    ],
    "sides": [
        {"prefs": {name: {"wants": w} for name in ("salary", "signing bonus", "vacation days")}}
        for w in ("high", "low")
    ],
}
CAMP = {"issues": [{"name": n, "kind": "share", "total": 3} for n in ("Food", "Water", "Firewood")]}
POT = {"issues": [{"name": "money", "kind": "share", "total": 1000}]}
PACKAGE = (
    "We can offer 110,000 a year, a 5,000 signing bonus and 20 vacation days, starting in January."
)
MAIL = (
    "Hi,\n\nThank you for your patience while I spoke with the hiring committee on Tuesday. "
    "Everyone enjoyed meeting you, and we think your 8 years in the field are a great match for "
    "the team of 12 that we are building. I know the wait has been long. We have gone over the "
    "budget carefully with finance. There was a lot to discuss.\n\nI'm glad to say we can bring "
    "the base up to $121,500, and we are adding 2 more vacation days. The rest of the offer is "
    "unchanged.\n\nPlease let me know by Friday the 15th. I'm happy to talk it through. We hope "
    "to hear from you.\n\nBest regards,\nRecruiting\n+1 415 555 0133"
)

CASES = {
    "other numbers": [
        (price(9800), ["2015 model, 112,000 km, 3 previous keepers. 9.2 and she's yours"], "open", [9200]),
        (price(650), ["It has 256GB and 91% battery, 14 months old. Happy with 590."], "open", [590]),
        (price(1800), ["2 beds, 850 sq ft, 10 minutes from the station. Rent would be 1725"], "open", [1725]),
        (price(80), ["me: 60 bucks? I can swing by around 7:45, my cell is 212-555-0199"], "open", [60]),
        (price(300), ["me: I get off work at 5, bus 210 stops outside. I'd pay 240"], "open", [240]),
        (price(60), ["me: No, the best I could do with the state of that desk is $15."], "open", [15]),
    ],
    "negated": [
        (price(500), ["me: 380?", "380 is never going to happen. 450 I could live with"], "open", [450]),
        (price(500), ["460 would be okay, but certainly not 400"], "open", [460]),
        (price(900), ["me: I can pay 750.", "I wouldn't sell it for 650 in a million years"], "open", [750]),
        (price(900), ["Asking 880.", "me: There is no chance of me spending 850 on that"], "open", [880]),
        (price(900), ["Asking 880.", "me: Don't even think about 800"], "open", [880]),
        (price(900), ["I won't go under 840."], "open", [840]),
    ],
    "split the difference": [
        (price(700), ["680 is my price", "me: 600", "Why not meet each other half way?"], "open", [640]),
        (price(700), ["680 is my price", "me: 600", "ok we go right down the middle"], "open", [640]),
        (price(70), ["me: 50?", "I need 66", "me: Can we just split the diff"], "open", [58]),
    ],
    "relative": [
        (price(3000), ["2,900 is the price", "me: Hmm.", "Fine, I'll shave 200 off that."], "open", [2700]),
        (price(3000), ["me: I can do 2400", "Not enough", "me: I could bump that up by 150"], "open", [2550]),
        (price(1000), ["It's 1000.", "me: Bit steep", "You can have ten percent off."], "open", [900]),
        (price(400), ["I want 380", "me: Too high", "I'll lower it a further $30 for cash"], "open", [350]),
        (price(400), ["I want 380", "me: Make it 40 less and I'll come tonight"], "open", [340]),
    ],
    "spellings": [
        (price(2600), ["Two thousand three hundred and not a cent less"], "open", [2300]),
        (price(400), ["me: would three fifty do it"], "open", [350]),
        (price(3000), ["me: I've got two and a half grand"], "open", [2500]),
        (price(2600), ["For you 2.450,75 EUR with shipping"], "open", [2450.75]),
        (price(14000), ["Last price 12 750 €"], "open", [12750]),
        (price(14000), ["CHF 13'200 is okay for me"], "open", [13200]),
        (price(60000), ["me: thinking 54K tops"], "open", [54000]),
        (price(1500000), ["We'd settle at 1.35m"], "open", [1350000]),
        (price(600), ["[b]last offer[/b] [$555] [@click=x]"], "open", [555]),
    ],
    "someone else's figure": [
        (price(300), ["A woman was ready to pay 240 on Monday and I refused. For you, 280."], "open", [280]),
        (price(300), ["me: Amazon has it for 260, so I'd offer 220"], "open", [220]),
        (price(400), ["These were 800 in the shop. I'm only after 360."], "open", [360]),
        (price(400), ["I'd like 370, given that it set me back 700 last spring"], "open", [370]),
        (price(400), ["I want 390", "me: My cousin got the same one for 300"], "open", [390]),
    ],
    "no acceptance": [
        (price(250), ["me: How about 200?", "Okay. Would you be paying in cash?"], "open", [200]),
        (price(250), ["me: How about 200?", "Alright, and is that with you picking it up?"], "open", [200]),
        (price(250), ["me: How about 200?", "That's not a deal I can take."], "open", [200]),
        (price(250), ["me: How about 200?", "Let me talk to my wife first"], "open", [200]),
        (price(250), ["me: How about 200?", "Nope, no deal at that price"], "open", [200]),
        (price(250), ["me: How about 200?", "Yes, provided you go up to 230"], "open", [230]),
        (price(250), ["me: How about 200?", "Do better or I walk."], "open", [200]),
    ],
    "acceptance": [
        (price(250), ["me: How about 215?", "Go on then, it's yours"], "agreed", [215]),
        (price(250), ["me: How about 215?", "215 is good. Come any time after 6."], "agreed", [215]),
        (price(250), ["me: How about 215?", "We have ourselves a deal! When can you come?"], "agreed", [215]),
        (price(250), ["me: How about 215?", "Deal.", "Actually I need 230."], "open", [230]),
        (JOB, [PACKAGE, "me: Thank you, I'm delighted to accept."], "agreed", [110000, 5000, 20, "January"]),
    ],
    "walking away": [
        (price(8000), ["me: 6000 is my max.", "Not worth my time. I'll find another buyer, goodbye."], "ended", [6000]),
        (price(8000), ["7900 firm", "me: Thanks but I'm going to buy a different car. Take care"], "ended", [7900]),
        (price(8000), ["7900 firm", "me: ok I'm out, good luck selling it"], "ended", [7900]),
    ],
    "several terms": [
        (JOB, ["Base of $125k, 25 days PTO, 10k sign-on, and you'd join in June."], "open", [125000, 10000, 25, "June"]),
        (JOB, [PACKAGE, "We could stretch the pay to 116,500; nothing else moves."], "open", [116500, 5000, 20, "January"]),
        (JOB, [PACKAGE, "If you can begin in June we'll add 3k to the bonus."], "open", [110000, 8000, 20, "June"]),
        (JOB, [PACKAGE, "Five extra vacation days, provided you start in March."], "open", [110000, 5000, 25, "March"]),
        (JOB, [PACKAGE, "me: 126k, 24 days off, March start"], "open", [126000, 5000, 24, "March"]),
        (JOB, [PACKAGE, "We can't go above 118k, but we really need you by March."], "open", [118000, 5000, 20, "March"]),
        (JOB, [PACKAGE, "130k is out of reach, I'm afraid."], "open", [110000, 5000, 20, "January"]),
        (JOB, [PACKAGE, "me: I make 120k at my current job."], "open", [110000, 5000, 20, "January"]),
    ],
    "mail": [
        (JOB, [PACKAGE, MAIL], "open", [121500, 5000, 22, "January"]),
        (JOB, [PACKAGE, "Vacation can go to 27 days.\r\n\r\n-----Original Message-----\r\nFrom: A\r\nTo: B\r\nSubject: Offer\r\n\r\nI'd like 140,000 and a March start."], "open", [110000, 5000, 27, "January"]),
        (JOB, [PACKAGE, "> Could you do 135,000?\nThe most we can do is 114,000."], "open", [114000, 5000, 20, "January"]),
    ],
    "shares": [
        (CAMP, ["All the water and two food for me, everything else is yours"], "open", [1, 0, 3]),
        (CAMP, ["You keep the wood and one food. I'll have what remains."], "open", [1, 0, 3]),
        (CAMP, ["me: I'd give you all 3 waters if I get 2 of each of the other two"], "open", [2, 0, 2]),
        (CAMP, ["me: 2 food, 1 water, 3 firewood for me"], "open", [2, 1, 3]),
        (CAMP, ["I need 1/3 food, 2/3 water and 2/3 firewood"], "open", [2, 1, 1]),
        (CAMP, ["Water is what I need most, my kids get thirsty."], "open", []),
        (POT, ["I'll hold on to 620 and you get what's left"], "open", [380]),
        (POT, ["me: 70% to me, 30% to you"], "open", [700]),
    ],
}  # fmt: skip


def negotiation(game, lines):
    turns = [
        {"by": int(not line.startswith("me:")), "text": line.removeprefix("me: ")} for line in lines
    ]
    return game | {"turns": turns}
