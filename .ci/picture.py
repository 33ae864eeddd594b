"""Make docs/demo.png, the picture of the demo page, with the model that `--to formal` picks. It needs Chromium."""

import io
import shutil
import subprocess
import sys
from pathlib import Path

from PIL import Image
from playwright.sync_api import expect, sync_playwright

PICTURE, ADDRESS = Path(__file__).resolve().parents[1] / "docs" / "demo.png", "http://127.0.0.1:7869"

command = [sys.executable, "-m", "stlit", "demo", "--port", ADDRESS.rpartition(":")[2]]
with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server, sync_playwright() as playwright:
    try:
        assert any(ADDRESS in line for line in server.stderr)
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1024, "height": 600})
        page.goto(ADDRESS)
        page.get_by_role("radio", name="formal", exact=True).check()
        page.locator(".chip").first.wait_for()
        page.wait_for_timeout(5000)  # for the suggestions in that style
        for action in ("accept 0 0", "accept 0 1", "reject 1 1"):
            (button := page.locator(f"[data-action='{action}']")).click()
            expect(button).to_have_attribute("aria-pressed", "true")
        page.mouse.move(0, 0)
        page.wait_for_timeout(1000)
        Image.open(io.BytesIO(page.screenshot(full_page=True))).quantize(128, Image.Quantize.FASTOCTREE).save(PICTURE)
    finally:
        server.terminate()
