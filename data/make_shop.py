"""Writes data/shop/: a generated grocery shop. No real customer, order or rating is in it.

Run it as `python data/make_shop.py [FOLDER]`. The seed is fixed, so the files repeat.
"""

# ruff: noqa: E501 (a shelf is one line)
import csv
import random
import sys
from datetime import datetime, timedelta
from pathlib import Path

ORDERS, CUSTOMERS, DAYS = 4000, 500, 180
FIRST_DAY = datetime(2025, 1, 1, 8)

# Department, category, tags, then the products from the most popular down.
SHELVES = """
Fresh; Fruit; vegan|snack; Bananas, Apples, Oranges, Strawberries, Lemons, Limes, Avocados, Mangoes
Fresh; Vegetables; vegan|cooking; Onions, Potatoes, Tomatoes, Carrots, Spinach, Garlic, Basil, Ginger
Fresh; Dairy; chilled|vegetarian; Milk, Eggs, Butter, Yoghurt, Cheddar, Cream, Mozzarella, Parmesan
Fresh; Meat and fish; chilled|cooking; Chicken, Minced beef, Bacon, Sausages, Salmon, Prawns
Pantry; Bakery; baked|vegetarian; Bread, Croissants, Bagels, Tortillas, Burger buns, Naan, Scones
Pantry; Grains; vegan|dry; Rice, Spaghetti, Oats, Flour, Granola, Noodles, Taco shells, Sushi rice
Pantry; Sauces; jar|cooking; Olive oil, Ketchup, Tomato sauce, Soy sauce, Salsa, Curry paste, Pesto, Wasabi
Pantry; Spreads; jar|sweet; Jam, Honey, Peanut butter, Maple syrup, Marmalade
Pantry; Snacks; snack|treat; Crisps, Chocolate, Biscuits, Popcorn, Olives, Marshmallows
Drinks; Hot drinks; vegan|dry; Tea, Coffee beans, Cocoa, Green tea, Chai
Drinks; Cold drinks; vegan|bottle; Orange juice, Sparkling water, Cola, Beer, Red wine, Tonic, Gin
Home; Household; non-food; Kitchen roll, Dish soap, Sponges, Bin bags, Coffee filters, Charcoal, Candles
Home; Baby; non-food|baby; Nappies, Baby wipes, Baby food
"""
# The planted complements, with the share of orders that set out to buy each group.
MEALS = {
    ("Spaghetti", "Tomato sauce", "Parmesan", "Minced beef"): 0.1,
    ("Taco shells", "Salsa", "Avocados", "Limes"): 0.06,
    ("Coffee beans", "Coffee filters"): 0.1,
    ("Gin", "Tonic", "Limes"): 0.05,
    ("Nappies", "Baby wipes", "Baby food"): 0.08,
    ("Curry paste", "Naan", "Rice", "Chicken"): 0.06,
    ("Scones", "Jam", "Cream"): 0.04,
    ("Mozzarella", "Tomatoes", "Basil"): 0.06,
    ("Burger buns", "Charcoal", "Ketchup", "Beer"): 0.04,
    ("Sushi rice", "Wasabi", "Salmon", "Soy sauce"): 0.024,
}
BANANA_SHARE = 0.55
UNSOLD = ("Marmalade", "Chai")
OUT_OF_STOCK = ("Salsa", "Prawns", "Cola")
LATE_HIT = "Strawberries"
AGES = ("18-29", "30-44", "45-64", "65+")
REGIONS = ("North", "East", "South", "West")


def sku(name):
    return name.lower().replace(" ", "-")


def make_products(chance):
    for shelf in SHELVES.strip().splitlines():
        department, category, tags, names = shelf.split("; ")
        for place, name in enumerate(names.split(", ")):
            extra = ["organic"] if chance.random() < 0.2 else []
            yield {
                "sku": sku(name),
                "name": name,
                "category": category,
                "department": department,
                "tags": "|".join([tags, *extra]),
                "stock": 0 if name in OUT_OF_STOCK else chance.randint(5, 200),
                "weight": 0
                if name in (*UNSOLD, "Bananas") or category == "Baby"
                else (place + 1) ** -1.6,
            }


def make_basket(chance, products, day):
    picks = chance.choices(products, [p["weight"] for p in products], k=chance.randint(1, 4))
    names = [product["name"] for product in picks]
    names += ["Bananas"] * (chance.random() < BANANA_SHARE)
    names += [LATE_HIT] * (day >= DAYS - 7 and chance.random() < 0.3)
    for meal, share in MEALS.items():
        if chance.random() < share:
            names += [name for name in meal if chance.random() < 0.7]
    return list(dict.fromkeys(names))


def make_shop(chance):
    products = list(make_products(chance))
    customers = [
        {
            "customer_id": f"C{number:03}",
            "age": chance.choice(AGES),
            "region": chance.choice(REGIONS),
        }
        for number in range(1, CUSTOMERS + 1)
    ]
    quality = {product["sku"]: chance.gauss(3.7, 0.4) for product in products}
    taste = {(item, age): chance.gauss(0, 0.35) for item in quality for age in AGES}
    orders, ratings = [], {}
    for number in range(ORDERS):
        day, customer = number * DAYS // ORDERS, chance.choice(customers)
        when = FIRST_DAY + timedelta(days=day, minutes=chance.randrange(720))
        for item in map(sku, make_basket(chance, products, day)):
            who = {"customer_id": customer["customer_id"], "sku": item}
            orders.append(
                {
                    "order_id": 1001 + number,
                    **who,
                    "quantity": chance.randint(1, 3),
                    "created_at": f"{when:%Y-%m-%d %H:%M}",
                }
            )
            if chance.random() < 0.25:
                stars = round(chance.gauss(quality[item] + taste[item, customer["age"]], 0.8))
                ratings[tuple(who.values())] = {
                    **who,
                    "rating": min(5, max(1, stars)),
                    "date": when.date(),
                }
    for product in products:
        del product["weight"]
    return {
        "orders": orders,
        "products": products,
        "customers": customers,
        "ratings": list(ratings.values()),
    }


def main(folder):
    for name, rows in make_shop(random.Random(2025)).items():
        with Path(folder, f"{name}.csv").open("w", newline="", encoding="utf-8") as file:
            writer = csv.DictWriter(file, list(rows[0]), lineterminator="\n")
            writer.writeheader()
            writer.writerows(rows)


if __name__ == "__main__":
    main(sys.argv[1] if len(sys.argv) > 1 else Path(__file__).with_name("shop"))
