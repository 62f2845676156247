"""The bare pygame program that the table is held against: sixty cards on a green screen.

It prints when its first frame was done, and then the seconds that each further frame takes.
"""

import sys
import time

import pygame

pygame.display.init()
pygame.font.init()
screen = pygame.display.set_mode((1280, 720))
card = pygame.Surface((90, 126), pygame.SRCALPHA)
pygame.draw.rect(card, "white", card.get_rect(), border_radius=8)
card.blit(pygame.Font(size=48).render("A", True, "black"), (8, 8))


def draw() -> None:
    pygame.event.get()
    screen.fill("darkgreen")
    for number in range(60):
        screen.blit(card, (40 + number % 12 * 100, 20 + number // 12 * 136))
    pygame.display.flip()


draw()
print(time.monotonic(), time.process_time(), flush=True)
for _ in range(int(sys.argv[1])):
    start = time.process_time()
    draw()
    print(time.process_time() - start, flush=True)
sys.stdin.read()
